// Bernoulli trials under exponential tilting, which multiplies every trial's odds by exp(tilt). For
// their number of successes X,
//
//   P(X = k) = P_tilted(X = k) exp(log_scale - tilt k),    log_scale = sum of ln(1 - p + p exp(tilt)).
//
// A tilt that centres X on k turns a far tail into an ordinary probability, so the ends of the tilted
// distribution can be dropped. Only positive numbers are multiplied and added: nothing cancels.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace forensics {

// About the most probability that is dropped for each trial.
inline constexpr double kNegligibleMass = 1e-24;

// Trial t succeeds with probability factor * p[t].
struct Trials {
  std::span<const double> p;
  double factor = 1;
};

struct CountMoments {
  double mean = 0;
  double variance = 0;
};

struct TiltedMass {
  std::int64_t first = 0;  // the count that mass[0] belongs to
  std::vector<double> mass{1};
  double log_scale = 0;
};

CountMoments tilted_moments(Trials trials, double tilt);

// Lord and Wingersky's recursion on blocks of trials, then a tree of convolutions: O(n log n).
TiltedMass tilted_mass(Trials trials, double tilt);

}  // namespace forensics
