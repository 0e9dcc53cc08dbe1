#include "core/power/item_power.hpp"

#include <algorithm>
#include <cmath>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/median.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

// A few minutes' work at most, and 160 MB.
constexpr double kMostDrawnPowers = 1e7;

// The regular probabilities are followed by as many of `p_known`, so that sliding a window along them
// gives one more test taker pre-knowledge at each step.
std::vector<double> count_power(std::span<const double> p_correct, double factor, double p_known,
                                double level, double enough) {
  const std::size_t size = p_correct.size();
  std::vector<double> trials(2 * size, p_known);
  std::ranges::transform(p_correct, trials.begin(), [factor](double p) { return factor * p; });
  CompoundBinomial count{std::span(trials).first(size)};
  const std::int64_t critical = count.critical_value(level);
  std::vector<double> power;
  for (std::size_t gamma = 0; gamma <= size && (gamma == 0 || power.back() < enough); ++gamma) {
    poll_interrupt();
    count.move_to(std::span(trials).subspan(gamma, size), gamma);
    power.push_back(count.upper_tail(critical).value);
  }
  return power;
}

// By equations A.8 to A.11, each test taker with pre-knowledge lowers the sum of residuals by `shift`.
std::vector<double> time_power(std::size_t size, double shift, double level, double enough) {
  const double critical = normal_quantile(level);
  std::vector<double> power{level};
  for (std::size_t gamma = 1; gamma <= size && power.back() < enough; ++gamma) {
    power.push_back(normal_cdf(critical + gamma * shift / std::sqrt(size)));
  }
  return power;
}

}  // namespace

void Preknowledge::check() const {
  if (!(speed_gain >= 0 && speed_gain < kInfinity))
    reject_argument("delta", "finite and not negative", speed_gain);
  check_probability("p_known", p_known);
}

PowerCurves PowerStudy::curves(std::span<const double> p_correct, double enough) const {
  preknowledge.check();
  levels.check();
  check_range("the length of p_correct", p_correct.size(), 1, kLargestPowerWindow);
  for (const double p : p_correct) check_probability("p_correct", p);

  PowerCurves power;
  power.response = count_power(p_correct, 1, preknowledge.p_known, levels.level, enough);
  if (std::isnan(time_discrimination)) return power;
  const double shift = time_discrimination * preknowledge.speed_gain;
  const double p_fast = normal_cdf(normal_quantile(levels.rt_level) + shift);
  power.combined =
      count_power(p_correct, levels.rt_level, preknowledge.p_known * p_fast, levels.level, enough);
  power.time = time_power(p_correct.size(), shift, levels.level, enough);
  return power;
}

std::vector<PowerCurves> PowerStudy::quantile_curves(std::span<const double> p_correct,
                                                     std::span<const double> quantiles, std::int32_t draws,
                                                     std::uint64_t seed) const {
  for (const double quantile : quantiles) check_probability("a quantile", quantile);
  check_range("the number of quantiles", quantiles.size(), 1, 101);
  check_range("draws", draws, 1, 100000);
  if (static_cast<double>(draws) * p_correct.size() > kMostDrawnPowers) {
    throw Error(ErrorKind::kLimitExceeded, "too many draws for a window of this size",
                concat("Their number times the length of p_correct may be at most ", kMostDrawnPowers, "."));
  }
  // Sorted, so that the order of the test takers does not matter; curves() has checked them by then.
  std::vector<PowerCurves> result(quantiles.size(), curves(p_correct));
  std::vector<double> window(p_correct.begin(), p_correct.end());
  std::ranges::sort(window);

  Random random(seed);
  std::vector<PowerCurves> drawn(draws);
  for (PowerCurves& power : drawn) {
    std::vector<double> shuffled;
    for (const std::uint32_t taker : random.sample(window.size(), window.size()))
      shuffled.push_back(window[taker]);
    power = curves(shuffled);
    power.time = std::vector<double>();  // the same for every draw
  }

  std::vector<double> powers(draws);
  for (const auto test : {&PowerCurves::combined, &PowerCurves::response}) {
    for (std::size_t gamma = 0; gamma < (drawn[0].*test).size(); ++gamma) {
      poll_interrupt();
      std::ranges::transform(drawn, powers.begin(),
                             [&](const PowerCurves& power) { return (power.*test)[gamma]; });
      std::ranges::sort(powers);
      for (std::size_t q = 0; q < quantiles.size(); ++q)
        (result[q].*test)[gamma] = quantile_of(powers, quantiles[q]);
    }
  }
  return result;
}

}  // namespace forensics
