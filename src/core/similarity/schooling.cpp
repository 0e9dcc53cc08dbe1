#include "core/similarity/schooling.hpp"

#include <utility>

#include "core/common/interrupt.hpp"
#include "core/statistics/compound_binomial.hpp"

namespace forensics {
namespace {

// Chance gives one significant pair, and ten less than once in a million exams.
constexpr int kManySittings = 20;
// Beyond three tenths it is no longer schooling: two people who each take half of a key share about that.
constexpr int kMostSteps = 3;

void retest(const FittedAnswers& fitted, double share, SimilarPair& pair) {
  poll_interrupt();
  const double by_times = pair.log_p - pair.gbt_log_p;
  pair.schooled_log_p = schooled_gbt_log_p(agreement_of(fitted, pair.first, pair.second), share) + by_times;
}

}  // namespace

double schooled_gbt_log_p(const Agreement& agreement, double share) {
  std::vector<double> p = agreement.p_match();
  for (double& match : p) match += share * (1 - match);
  return compound_binomial_log_tail(static_cast<std::int64_t>(agreement.matches()), p);
}

void allow_for_schooling(const FittedAnswers& fitted, double log_level, PairResults& results) {
  Mask was_significant;
  for (const SimilarPair& pair : results.closest) was_significant.push_back(pair.log_p <= log_level);
  int steps = 1;
  for (; steps < kMostSteps; ++steps) {
    int just_explained = 0;
    for (std::size_t s = 0; s < results.closest.size(); ++s) {
      const bool is_significant = results.closest[s].schooled_log_p <= log_level;
      just_explained += std::exchange(was_significant[s], is_significant) && !is_significant;
    }
    if (just_explained < kManySittings) break;
    for (SimilarPair& pair : results.closest) {
      if (pair.schooled_log_p < 0) retest(fitted, (steps + 1) * kLeastSchooling, pair);
    }
  }
  if (steps == 1) return;
  for (SimilarPair& pair : results.listed) retest(fitted, steps * kLeastSchooling, pair);
}

}  // namespace forensics
