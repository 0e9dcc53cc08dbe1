// The exact power of van der Linden & Belov's three item tests (equation 18), against the number gamma of
// test takers with pre-knowledge.
//
// Such a person is right with probability p_known, and their speed rises by delta while their critical
// time stays where their regular speed puts it. So they are fast with probability Phi(z + alpha delta).
#pragma once

#include <span>
#include <vector>

#include "core/statistics/item_compromise.hpp"

namespace forensics {

inline constexpr double kLargestPowerWindow = 100000;

struct Preknowledge {
  double speed_gain = 1.65;  // delta
  double p_known = 1;        // below 1 for a leaked key with errors

  void check() const;
};

// Each by gamma, from 0 to the size of the window.
struct PowerCurves {
  std::vector<double> combined;
  std::vector<double> response;
  std::vector<double> time;
};

struct PowerStudy {
  double time_discrimination;  // alpha; NaN for an untimed item, which has only the response-only curve
  Preknowledge preknowledge;
  TestLevels levels;

  // The first gamma test takers are the ones with pre-knowledge. A curve ends once it reaches `enough`.
  PowerCurves curves(std::span<const double> p_correct, double enough = 2) const;

  // For each quantile, the curves' pointwise quantile over random choices of who has pre-knowledge.
  std::vector<PowerCurves> quantile_curves(std::span<const double> p_correct,
                                           std::span<const double> quantiles, std::int32_t draws,
                                           std::uint64_t seed) const;
};

}  // namespace forensics
