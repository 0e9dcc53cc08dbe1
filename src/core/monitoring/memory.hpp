// What a monitor carries from one look to the next. Its size does not grow with the history.
//
// It sums up the settled sittings: those that have left the look-back window. The rest are read and weighed
// afresh at every look, so a late or corrected row can be neither missed nor counted twice.
#pragma once

#include "core/monitoring/onset.hpp"
#include "core/monitoring/survey.hpp"
#include "core/monitoring/wager.hpp"

namespace forensics {

// The smallest p-value that a test has given an item at any look, allowing for the looks.
struct LowestP {
  static constexpr int kMembers = 4;
  double log_p = 0;
  double data_through = -kInfinity;
  double weight = 1;
  std::string reason;
};

struct ItemMemory {
  static constexpr int kMembers = 2;
  ItemTotals settled;                     // its shift table forgets the older sittings
  std::map<std::string, LowestP> lowest;  // by line of evidence
};

struct TrackedLeak {
  static constexpr int kMembers = 8;
  WatchedList list;
  double log_evidence = 0;  // when it was established
  double flagged_at = kNaN;
  double flagged_as_of = kNaN;  // the newest sitting's date then
  std::int64_t flagged_in_run = 0;
  Onset onset{};
  double settled_users = 0;
  std::map<std::string, Wager> wagers{};  // by item
};

struct Memory {
  static constexpr int kMembers = 6;
  double open_from = -kInfinity;  // the start of the look-back window
  double shift_sittings = 0;      // how many the settled shift tables stand for
  std::uint64_t digest = 0;
  std::map<std::string, ItemMemory> items;
  std::vector<TrackedLeak> leaks;
  LearnedOptions options;
};

}  // namespace forensics
