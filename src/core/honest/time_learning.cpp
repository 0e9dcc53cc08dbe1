#include "core/honest/time_learning.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>

#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"
#include "core/honest/time_fitter.hpp"

namespace forensics {
namespace {

constexpr int kFactors = kLatents - 1;
using Factors = Eigen::Matrix<float, kFactors, 1>;
using FactorMatrix = Eigen::Matrix<float, kFactors, kFactors>;

constexpr int kFewestTimes = 5;
constexpr float kLimitInSds = 3;
// Weak priors, in responses, that draw a thinly seen item toward the rest of the pool.
constexpr float kVariancePrior = 10;
constexpr float kScoreGapPrior = 5;
// Times are often kept in whole seconds, so an SD under 5% is rounding and not steadiness.
constexpr float kSmallestVariance = 0.05F * 0.05F;
// Factors first grow under a wide prior, since relevance learning would prune a random start.
constexpr int kGrowingRounds = 10;
constexpr int kPruningRounds = 10;
constexpr int kWarmRounds = 4;
constexpr float kWideLoadingSd = 0.15F;

// One item's expected sufficient statistics.
struct alignas(64) ItemSums {
  LatentMatrix moments = LatentMatrix::Zero();
  Latent cross = Latent::Zero();
  std::array<Latent, 2> latents{Latent::Zero(), Latent::Zero()};
  std::array<Eigen::Array4f, 2> powers{Eigen::Array4f::Zero(), Eigen::Array4f::Zero()};  // of the deviations

  float count(int score) const { return powers[score][0]; }
  float count() const { return count(0) + count(1); }
  float deviations(int score) const { return powers[score][1]; }
  float squares() const { return powers[0][2] + powers[1][2]; }
};

struct Sums {
  std::vector<ItemSums> items;
  Factors factor_totals = Factors::Zero();
  FactorMatrix factor_moments = FactorMatrix::Identity();
  float sittings = 1;
  // Moments of the sittings' misfit per degree of freedom, weighted by those degrees.
  double freedom = 0;
  double misfit = 0;
  double misfit_squares = 0;
  double fitted = 0;
};

TimeModel plain_start(const Responses& responses, const Mask& pool) {
  std::vector<double> total(responses.item_count);
  std::vector<double> count(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); pool[s] && r < responses.end(s); ++r) {
      if (!responses.timed(r)) continue;
      total[responses.item[r]] += responses.log_time[r];
      ++count[responses.item[r]];
    }
  }
  TimeModel model{.items = std::vector<ItemTimeModel>(responses.item_count)};
  Random random(1);
  for (std::size_t j = 0; j < model.items.size(); ++j) {
    if (count[j] < kFewestTimes) continue;
    ItemTimeModel& item = model.items[j];
    item.mean.fill(static_cast<float>(total[j] / count[j]));
    item.limit = kLimitInSds;
    item.precision = 1;
    for (int k = 1; k < kLatents; ++k)
      item.loadings[k] = static_cast<float>(random.normal(0, kWideLoadingSd));
    item.information = item.loadings * item.loadings.transpose();
  }
  return model;
}

// Sittings that use the same items add the same to each, so a run of them is added at once.
class MomentAdder {
 public:
  explicit MomentAdder(std::vector<ItemSums>& items) : items_(items) {}

  void start_run(const TimeFitter& fit) {
    finish();
    for (std::size_t k = 0; k < fit.given.items.size(); ++k) {
      if (fit.weight[k] > 0) rows_.push_back(items_[fit.given.items[k]].moments.data());
    }
  }

  void add(const LatentMatrix& moments) { run_ += moments; }

  void finish() {
    add_to_rows(run_.data(), rows_);
    run_.setZero();
    rows_.clear();
  }

 private:
  std::vector<ItemSums>& items_;
  std::vector<float*> rows_;
  LatentMatrix run_ = LatentMatrix::Zero();
};

void add_deviations(const TimeFitter& fit, ItemSums* sums) {
  const Latent mean = fit.mean;
  const float* weight = fit.weight.data();
  const float* limited = fit.limited.data();
  const std::int8_t* scores = fit.given.score.data();
  const std::span items = fit.given.items;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (weight[k] == 0) continue;
    const int score = scores[k] & 1;
    const float deviation = limited[k];
    ItemSums& sum = sums[items[k]];
    sum.cross += deviation * mean;
    sum.latents[score] += mean;
    sum.powers[score] += Eigen::Array4f(1, 0, 0, 0) +
                         deviation * (Eigen::Array4f(0, 1, 0, 0) + deviation * Eigen::Array4f(0, 0, 1, 0));
  }
}

Sums expect(const TimeModel& model, const Responses& responses, const Mask& pool) {
  Sums sums{.items = std::vector<ItemSums>(responses.item_count)};
  TimeFitter fit(model);
  MomentAdder item_moments(sums.items);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    if (!pool[s]) continue;
    fit.fit(responses, s, {});
    if (fit.count < 2) continue;
    const Latent& mean = fit.mean;
    const LatentMatrix moments = fit.covariance + mean * mean.transpose();
    if (fit.uses_other_items) item_moments.start_run(fit);
    item_moments.add(moments);
    add_deviations(fit, sums.items.data());

    sums.factor_moments += moments.bottomRightCorner<kFactors, kFactors>();
    sums.factor_totals += mean.tail<kFactors>();
    sums.sittings += 1;
    sums.freedom += fit.count - 1;
    sums.misfit += fit.misfit;
    sums.misfit_squares += fit.misfit * fit.misfit / static_cast<float>(fit.count - 1);
    sums.fitted += 1;
  }
  item_moments.finish();
  return sums;
}

// By the method of moments: what the misfit varies beyond chi-square is the spread of people's noise.
float steadiness_of(const Sums& sums) {
  constexpr double kLeast = 4;
  constexpr double kMost = 200;
  if (sums.misfit <= 0) return kLeast;
  const double level = sums.misfit / sums.freedom;
  const double excess = (sums.misfit_squares / (level * level) - 2 * sums.fitted) / sums.freedom - 1;
  return static_cast<float>(std::clamp(2 / std::max(excess, 2 / kMost), kLeast, kMost));
}

class Learner {
 public:
  Learner(const Responses& responses, const Mask& pool, TimeModel model)
      : responses_(responses), pool_(pool), model_(std::move(model)), doubt_(responses.item_count) {}

  void run(int rounds, bool prune) {
    for (int round = 0; round < rounds; ++round) {
      const Sums sums = expect(model_, responses_, pool_);
      model_.steadiness = steadiness_of(sums);
      maximize(sums, prune ? relevance() : Factors::Constant(kWideLoadingSd * kWideLoadingSd));
      standardize(sums.factor_totals / sums.sittings, sums.factor_moments / sums.sittings);
    }
  }

  TimeModel take() { return std::move(model_); }

 private:
  // The prior variance of each factor's loadings.
  Factors relevance() const {
    Factors total = Factors::Constant(1e-6F);
    float count = 1;
    for (const ItemTimeModel& item : model_.items) {
      if (!item.known()) continue;
      total += item.information.diagonal().tail<kFactors>() / item.precision;
      count += 1;
    }
    return total / count;
  }

  void maximize(const Sums& sums, const Factors& prior_variance) {
    std::vector<float> residual_squares(model_.items.size());
    double all_squares = 0;
    double all_spread = 0;
    double all_count = 1e-9;
    double gaps = 0;
    double gap_weights = 1;
    for (std::size_t j = 0; j < model_.items.size(); ++j) {
      ItemTimeModel& item = model_.items[j];
      const ItemSums& sum = sums.items[j];
      if (sum.count() < kFewestTimes) item = {};
      if (!item.known()) continue;
      FactorMatrix normal = sum.moments.bottomRightCorner<kFactors, kFactors>();
      normal.diagonal() += (item.precision * prior_variance).cwiseInverse();
      item.loadings.tail<kFactors>() = normal.llt().solve((sum.cross - sum.moments.col(0)).tail<kFactors>());
      doubt_[j] = (item.precision * normal.diagonal()).cwiseInverse();
      residual_squares[j] = sum.squares() - 2 * item.loadings.dot(sum.cross) +
                            item.loadings.dot(sum.moments * item.loadings) +
                            doubt_[j].dot(sum.moments.diagonal().tail<kFactors>());
      all_squares += residual_squares[j];
      all_spread += sum.squares();
      all_count += sum.count();
      const float gap_weight = sum.count(0) * sum.count(1) / sum.count();
      gaps += gap_weight * (item.mean[1] - item.mean[0]);
      gap_weights += gap_weight;
    }
    const auto shrunk = [&](float squares, double all, float count) {
      const auto pooled = static_cast<float>(all / all_count);
      return std::max((squares + kVariancePrior * pooled) / (count - 2 + kVariancePrior), kSmallestVariance);
    };
    for (std::size_t j = 0; j < model_.items.size(); ++j) {
      ItemTimeModel& item = model_.items[j];
      const ItemSums& sum = sums.items[j];
      if (!item.known()) continue;
      move_means(item, sum, static_cast<float>(gaps / gap_weights));
      item.precision = 1 / shrunk(residual_squares[j], all_squares, sum.count());
      item.limit = kLimitInSds * std::sqrt(shrunk(sum.squares(), all_spread, sum.count()));
    }
  }

  // The gap between right and wrong answers' means is drawn toward the pool's usual gap.
  static void move_means(ItemTimeModel& item, const ItemSums& sum, float usual_gap) {
    std::array<float, 2> totals{};
    for (const int score : {0, 1}) {
      totals[score] =
          sum.count(score) * item.mean[score] + sum.deviations(score) - item.loadings.dot(sum.latents[score]);
    }
    const float contrast = (totals[1] * sum.count(0) - totals[0] * sum.count(1)) / sum.count();
    const float weight = sum.count(0) * sum.count(1) / sum.count();
    const float gap = (contrast + kScoreGapPrior * usual_gap) / (weight + kScoreGapPrior);
    item.mean[0] = (totals[0] + totals[1] - gap * sum.count(1)) / sum.count();
    item.mean[1] = item.mean[0] + gap;
  }

  // Gives the factors mean 0 and variance 1, and turns them to principal axes. The likelihood stays as it
  // is, but EM gets there in tens of rounds instead of hundreds.
  void standardize(const Factors& mean, const FactorMatrix& moments) {
    const FactorMatrix whiten = (moments - mean * mean.transpose()).llt().matrixU();
    Factors common = Factors::Zero();
    float weight = 1e-9F;
    for (const ItemTimeModel& item : model_.items) {
      common += item.precision * item.loadings.tail<kFactors>();
      weight += item.precision;
    }
    FactorMatrix gram = FactorMatrix::Zero();
    for (ItemTimeModel& item : model_.items) {
      for (float& item_mean : item.mean) item_mean += item.loadings.tail<kFactors>().dot(mean);
      // What all items' loadings share belongs to slowness.
      const Factors loadings = whiten * (item.loadings.tail<kFactors>() - common / weight);
      item.loadings.tail<kFactors>() = loadings;
      gram += item.precision * loadings * loadings.transpose();
    }
    const FactorMatrix turn = Eigen::SelfAdjointEigenSolver<FactorMatrix>(gram).eigenvectors().transpose();
    for (std::size_t j = 0; j < model_.items.size(); ++j) {
      ItemTimeModel& item = model_.items[j];
      if (!item.known()) continue;
      item.loadings.tail<kFactors>() = (turn * item.loadings.tail<kFactors>()).eval();
      item.information = item.loadings * item.loadings.transpose();
      item.information.diagonal().tail<kFactors>() += (turn * whiten).cwiseAbs2() * doubt_[j];
      item.information *= item.precision;
    }
  }

  const Responses& responses_;
  const Mask& pool_;
  TimeModel model_;
  std::vector<Factors> doubt_;  // by item, the posterior variances of its loadings
};

}  // namespace

TimeModel learn_times(const Responses& responses, const Mask& pool, const TimeModel* start) {
  Learner learner(responses, pool, start != nullptr ? *start : plain_start(responses, pool));
  if (start == nullptr) learner.run(kGrowingRounds, false);
  learner.run(start == nullptr ? kPruningRounds : kWarmRounds, true);
  return learner.take();
}

}  // namespace forensics
