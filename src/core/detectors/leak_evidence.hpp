// The evidence that blocks give on their users and their items.
#pragma once

#include "core/analysis/decisions.hpp"
#include "core/leaks/trial.hpp"

namespace forensics {

struct LeakEvidence {
  Evidence evidence;
  std::vector<int> leak;  // by row, the leak that speaks most against it, counted from 1; 0 for none
};

LeakEvidence evidence_on_users(const std::vector<Leak>& leaks, std::size_t sitting_count);
LeakEvidence evidence_on_items(const std::vector<Leak>& leaks, std::size_t item_count);

// A row points to a leak only where that leak's evidence would have it watched on its own.
std::vector<int> leaks_of(const LeakEvidence& found, const std::vector<Verdict>& verdicts);

// For a list that was not sought among the sittings: a tip, or items that were flagged one by one. The
// line's name, with spaces, stands for the items in reasons.
Evidence evidence_on_list(const std::string& name, Block block);

}  // namespace forensics
