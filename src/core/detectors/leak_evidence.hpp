// The evidence that blocks give on their users and their items.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/leaks/trial.hpp"

namespace forensics {

struct LeakEvidence {
  Evidence evidence;
  std::vector<int> leak;  // by row, the leak that speaks most against it, counted from 1; 0 for none
};

LeakEvidence evidence_on_users(const std::vector<Leak>& leaks, std::size_t sitting_count);
LeakEvidence evidence_on_items(const std::vector<Leak>& leaks, std::size_t item_count);

// For a list that was not sought among the sittings: a tip, or items that were flagged one by one. The
// line's name, with spaces, stands for the items in reasons.
Evidence evidence_on_list(const std::string& name, Block block);

}  // namespace forensics
