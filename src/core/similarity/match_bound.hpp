// A second, cheap sieve between the screen and the exact test, from each pair's own probabilities.
#pragma once

#include "core/similarity/traits.hpp"

namespace forensics {

// A lower bound on ln P(X >= matches) for a compound binomial X on `count` trials.
//
// Tilt the trials until their mean is `matches`. That count is then the mode (Darroch, 1964), whose
// probability is at least 1 / sqrt(1 + 3 count), as the variance is at most count / 4. Undoing the tilt costs
// the least relative entropy of any trials with that mean. Raising each p by t p (1 - p) is one such set, and
// its relative entropy is at most variance (t + (1 - t) ln(1 - t)).
double least_log_tail(double matches, double count, double mean, double variance);

// Keeps the probabilities of the sittings that it has been asked about.
class MatchBound {
 public:
  explicit MatchBound(const FittedAnswers& fitted);

  // At most the pair's generalized binomial log p-value, given its numbers of common items and of matches.
  double least_log_p(std::size_t first, std::size_t second, int common, int matches);
  void forget(std::span<const std::uint32_t> sittings);

 private:
  const Eigen::ArrayXXf& table_of(std::size_t sitting);

  const FittedAnswers& fitted_;
  Eigen::Index code_count_;
  std::vector<Eigen::ArrayXXf> tables_;  // by sitting: responses x codes
  Eigen::ArrayXf p_match_;
};

}  // namespace forensics
