// The EM algorithm works on a speed of mean 0, so the given items' intensities move together by a shift.
#include "core/calibration/time_model.hpp"

#include "core/calibration/fixed_point.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// The prior on an item's variance weighs as much as this many times. Fewer say nothing about spread.
constexpr double kPriorTimes = 5;
// No clock or person repeats a time to within 1%.
constexpr double kSmallestVariance = 1e-4;
// A usual variance of log times, to start from.
constexpr double kStartingVariance = 0.25;

struct TimedItem {
  double count = 0;
  double prior_count = 0;
  bool is_given = false;
  bool is_free = false;
};

// What a pass over the responses reads and writes for one item. An item left out has no weight.
struct ItemSums {
  double intensity = 0;
  double weight = 0;   // alpha squared
  double errors = 0;   // expected sum of log time - (intensity - speed)
  double squares = 0;  // and of its square
};

struct SpeedSums {
  double sittings = 0;
  double speeds = 0;
  double squares = 0;
  double log_variances = 0;  // of the posteriors
};

class TimeEstimator {
 public:
  TimeEstimator(const Responses& responses, std::span<const std::uint32_t> sittings, Calibration given)
      : responses_(responses),
        sittings_(sittings),
        result_(std::move(given)),
        items_(responses.item_count),
        parameters_(2 * responses.item_count + 2) {}

  Calibration run() && {
    if (!start()) return std::move(result_);
    cycle();
    pool_variances();
    const Convergence outcome =
        find_fixed_point(parameters_, [&](std::vector<double>& /*parameters*/) { return cycle(); });
    result_.converged = result_.converged && outcome.converged;
    result_.speed_mean = any_given_ ? -shift() : 0;
    result_.speed_sd = std::exp(log_speed_variance() / 2);
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (!items_[item].is_free) continue;
      result_.items[item].time_intensity = intensity(item) + result_.speed_mean;
      result_.items[item].time_discrimination = std::exp(-log_variance(item) / 2);
    }
    return std::move(result_);
  }

 private:
  double& intensity(std::size_t item) { return parameters_[2 * item]; }
  double& log_variance(std::size_t item) { return parameters_[2 * item + 1]; }
  double& shift() { return intensity(items_.size()); }
  double& log_speed_variance() { return log_variance(items_.size()); }

  // Counts and sums each item's times, and says whether they vary.
  Mask tally_times() {
    std::vector<float> first(items_.size());
    Mask varies(items_.size());
    for (const std::uint32_t sitting : sittings_) {
      poll_interrupt(sitting);
      for (std::size_t r = responses_.begin(sitting), end = responses_.end(sitting); r < end; ++r) {
        if (!responses_.timed(r)) continue;
        const std::uint32_t item = responses_.item[r];
        if (items_[item].count++ == 0) first[item] = responses_.log_time[r];
        if (!varies[item] && responses_.log_time[r] != first[item]) varies[item] = 1;
        intensity(item) += responses_.log_time[r];
      }
    }
    return varies;
  }

  // Returns whether there is anything to fit.
  bool start() {
    const Mask varies = tally_times();
    bool any_free = false;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      TimedItem& timed = items_[item];
      const ItemParameters& given = result_.items[item];
      if (timed.count == 0) continue;
      timed.is_given = given.has_time_model();
      timed.is_free = !timed.is_given && (varies[item] || timed.count < kPriorTimes);
      if (timed.is_free && (result_.options.priors || timed.count < kPriorTimes))
        timed.prior_count = kPriorTimes;
      intensity(item) = timed.is_given ? given.time_intensity : intensity(item) / timed.count;
      log_variance(item) =
          timed.is_given ? -2 * std::log(given.time_discrimination) : std::log(kStartingVariance);
      any_given_ = any_given_ || timed.is_given;
      any_free = any_free || timed.is_free;
    }
    log_speed_variance() = std::log(kStartingVariance);
    return any_given_ || any_free;
  }

  // Centres the prior on this exam's usual variance.
  void pool_variances() {
    double sum = kPriorTimes * kStartingVariance;
    double count = kPriorTimes;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (!items_[item].is_free) continue;
      sum += (items_[item].count - 1) * std::exp(log_variance(item));
      count += items_[item].count - 1;
    }
    prior_variance_ = sum / count;
  }

  // The E-step. Each sitting's posterior of speed is normal.
  SpeedSums expect(std::vector<ItemSums>& sums) {
    const double prior_precision = std::exp(-log_speed_variance());
    SpeedSums population;
    for (const std::uint32_t sitting : sittings_) {
      poll_interrupt(sitting);
      const std::size_t end = responses_.end(sitting);
      double precision = 0;
      double weighted = 0;
      for (std::size_t r = responses_.begin(sitting); r < end; ++r) {
        if (!responses_.timed(r)) continue;
        const ItemSums& item = sums[responses_.item[r]];
        precision += item.weight;
        weighted += item.weight * (item.intensity - responses_.log_time[r]);
      }
      if (precision == 0) continue;
      const double variance = 1 / (precision + prior_precision);
      const double speed = weighted * variance;
      for (std::size_t r = responses_.begin(sitting); r < end; ++r) {
        if (!responses_.timed(r)) continue;
        ItemSums& item = sums[responses_.item[r]];
        const double error = responses_.log_time[r] - item.intensity + speed;
        item.errors += error;
        item.squares += error * error + variance;
      }
      population.sittings += 1;
      population.speeds += speed;
      population.squares += speed * speed + variance;
      population.log_variances += std::log(variance);
    }
    return population;
  }

  // Sets a variance, and returns its step in standard errors.
  static double update(double& log_variance, double squares, double count) {
    const double before = log_variance;
    log_variance = std::log(std::max(squares / count, kSmallestVariance));
    return std::abs(log_variance - before) * std::sqrt(count / 2);
  }

  Cycle cycle() {
    std::vector<ItemSums> sums(items_.size());
    for (std::size_t item = 0; item < items_.size(); ++item) {
      if (items_[item].is_given || items_[item].is_free)
        sums[item] = {.intensity = intensity(item), .weight = std::exp(-log_variance(item))};
    }
    const SpeedSums population = expect(sums);

    // The marginal deviance is the expected complete-data deviance less twice the posteriors' entropy.
    double deviance = population.sittings * log_speed_variance() +
                      population.squares * std::exp(-log_speed_variance()) - population.log_variances;
    double movement = 0;
    double given_errors = 0;
    double given_weight = 0;
    for (std::size_t item = 0; item < items_.size(); ++item) {
      const TimedItem& timed = items_[item];
      const ItemSums& sum = sums[item];
      if (sum.weight == 0) continue;
      const double count = timed.count + timed.prior_count;
      const double squares = sum.squares + timed.prior_count * prior_variance_;
      deviance += count * log_variance(item) + sum.weight * squares;
      if (timed.is_given) {
        given_errors += sum.weight * sum.errors;
        given_weight += sum.weight * timed.count;
        continue;
      }
      const double step = sum.errors / timed.count;
      intensity(item) += step;
      movement = std::max({movement, std::abs(step) * std::sqrt(sum.weight * timed.count),
                           update(log_variance(item), squares - step * sum.errors, count)});
    }

    // Moving the mean speed into the intensities saves the many cycles that plain EM spends on it.
    const double mean = population.speeds / population.sittings;
    const double given_step = any_given_ ? given_errors / given_weight : 0;
    for (std::size_t item = 0; item < items_.size(); ++item)
      if (sums[item].weight != 0) intensity(item) += (items_[item].is_given ? given_step : 0) - mean;
    if (any_given_) shift() += given_step - mean;
    // One sitting's worth of prior keeps the spread of a tiny sample off 0.
    const double prior_count = result_.options.priors ? 1 : 0;
    deviance += prior_count * (log_speed_variance() + kStartingVariance * std::exp(-log_speed_variance()));
    const double squares = population.squares - mean * population.speeds + prior_count * kStartingVariance;
    movement = std::max({movement, std::abs(given_step) * std::sqrt(given_weight),
                         update(log_speed_variance(), squares, population.sittings + prior_count)});
    return {-deviance / 2, movement};
  }

  const Responses& responses_;
  std::span<const std::uint32_t> sittings_;
  Calibration result_;
  std::vector<TimedItem> items_;
  std::vector<double> parameters_;  // two for each item, then the shift and the variance of speed
  double prior_variance_ = kStartingVariance;
  bool any_given_ = false;
};

}  // namespace

Calibration fit_time_model(const Responses& responses, std::span<const std::uint32_t> sittings,
                           Calibration given) {
  return TimeEstimator(responses, sittings, std::move(given)).run();
}

}  // namespace forensics
