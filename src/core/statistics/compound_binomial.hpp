// The compound (Poisson) binomial distribution: the number X of successes in independent trials with
// unequal probabilities (van der Linden & Belov, equation A.4). Every result is Lord and Wingersky's to a
// relative error under 1e-10, however far out in the tail.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/statistics/tilted_trials.hpp"

namespace forensics {

struct Probability {
  double value;
  double log;  // right even where the value underflows
};

class CompoundBinomial {
 public:
  // Trial t succeeds with probability factor * p[t]. The probabilities are not copied. Throws if one is
  // outside [0, 1].
  explicit CompoundBinomial(std::span<const double> p, double factor = 1);

  // Moves a window along one sequence of valid probabilities: it now holds `p`, and `dropped` trials lie
  // before it. Work on the trials that stay is kept, so a step and its queries cost about sqrt(n).
  void move_to(std::span<const double> p, std::size_t dropped);

  // P(X >= k)
  Probability upper_tail(std::int64_t k);
  // P(X = k)
  Probability mass(std::int64_t k) const;
  // The smallest k with P(X >= k) <= level (equation A.5); n + 1 if no count is that rare.
  std::int64_t critical_value(double level);
  double mean();

 private:
  // The tilted distribution of X, as the sum of a bulk that outlasts many moves and the few other trials.
  struct Table {
    double tilt = 0;
    std::size_t begin = 0;  // of the bulk, counted along the whole sequence
    std::size_t end = 0;
    TiltedMass bulk_tail;  // entry k holds the sum over j >= k of mass(j) exp(-tilt (j - k))
    double bulk_mean = 0;
    TiltedMass fringe;
    double fringe_mean = 0;
    bool is_current = false;

    double scaled_tail(std::int64_t k) const;
    Probability tail(std::int64_t k) const;
  };

  Table build_table(double tilt) const;
  const Table& refresh(Table& table) const;
  const Table& untilted();
  double smallest_accurate() const;
  std::int64_t highest_count();

  Trials trials_;
  std::size_t dropped_ = 0;
  // The places along the whole sequence, before `searched_`, of the trials that cannot succeed.
  std::vector<std::size_t> hopeless_;
  std::size_t searched_ = 0;
  std::optional<Table> untilted_;
  std::optional<Table> tilted_;
};

// ln P(X >= k)
inline double compound_binomial_log_tail(std::int64_t k, std::span<const double> p) {
  return CompoundBinomial(p).upper_tail(k).log;
}

}  // namespace forensics
