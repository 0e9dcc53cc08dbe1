// Real items all stray a little from any null hypothesis, and a large sample makes each of them
// significant. So the usual departure and its spread over the items, which a few leaked ones hardly move,
// join the null.
#pragma once

#include <vector>

#include "core/common/distributions.hpp"

namespace forensics {

// Standard normal under the strict null, and otherwise centred on effect x sqrt(information).
struct ItemScore {
  double z = kNaN;  // NaN where the item cannot be tested
  double information = 0;
};

// Log p-values. The usual effect is taken to be at least `least_usual`.
std::vector<double> against_other_items(const std::vector<ItemScore>& scores, double least_usual);

}  // namespace forensics
