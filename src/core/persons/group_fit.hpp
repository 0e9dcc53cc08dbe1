// Person fit without a model: each person's scores against the group's proportions correct. Every sum runs
// over the items that the person answered.
#pragma once

#include <vector>

#include "core/common/distributions.hpp"
#include "core/data/responses.hpp"

namespace forensics {

// All are NaN without an answer, and the ratios also for a score of all or none.
struct GroupFit {
  // Pairs of an easier item wrong and a harder one right. Of two equally easy items, the earlier is easier.
  double guttman_errors = kNaN;
  double normed_guttman = kNaN;  // as a share of all pairs of a wrong and a right answer
  double u3 = kNaN;              // van der Flier (1982): 0 for a Guttman pattern, 1 for its reverse
  double ht = kNaN;              // Sijtsma (1986): covariance with the others, over its maximum
};

std::vector<GroupFit> group_fit(const Responses& responses);

}  // namespace forensics
