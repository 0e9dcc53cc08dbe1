// People schooled alike agree more than any model of the whole exam expects. A pair counts against its
// members only as far as it exceeds having a share of its answers from a common teacher.
#pragma once

#include "core/similarity/pairs.hpp"

namespace forensics {

inline constexpr double kLeastSchooling = 0.1;

// The generalized binomial test, if this share of the answers came from the teacher.
double schooled_gbt_log_p(const Agreement& agreement, double share);

// Where many sittings have a significant pair that the share only just explains, schooling is at work, and
// its closest pairs reach further. Raises the share until few are left at its edge.
void allow_for_schooling(const FittedAnswers& fitted, double log_level, PairResults& results);

}  // namespace forensics
