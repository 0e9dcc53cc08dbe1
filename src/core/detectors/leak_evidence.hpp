// The evidence that discovered leaks give on their users and their items.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/leaks/discovery.hpp"

namespace forensics {

struct LeakEvidence {
  Evidence evidence;
  std::vector<int> leak;  // by row, the leak that speaks most against it, counted from 1; 0 for none
};

LeakEvidence evidence_on_users(const std::vector<Leak>& leaks, std::size_t sitting_count);
LeakEvidence evidence_on_items(const std::vector<Leak>& leaks, std::size_t item_count);

// "answered 31 of 34 <items> correctly where 22 were expected, in 55% of the expected time"
std::string describe_use(const SittingOnList& sitting, std::string_view items);

}  // namespace forensics
