// All of a monitor's work on single responses. It needs one server's rows and a plan, and what it gives
// can be merged with other servers'.
#pragma once

#include "core/detectors/shift_table.hpp"
#include "core/monitoring/excerpt.hpp"
#include "core/monitoring/plan.hpp"
#include "core/monitoring/roster.hpp"

namespace forensics {

struct SittingSummary {
  static constexpr int kMembers = 4;
  std::uint32_t number = 0;
  float pace = kNoTime;
  std::uint32_t comparable = 0;  // usable answers to items that the baseline knows
  std::vector<SittingOnList> on_lists{};
};

struct ItemTotals {
  static constexpr int kMembers = 3;
  std::int64_t answered = 0;
  std::int64_t correct = 0;
  ShiftTable shift;  // of the recent, monitored sittings that use no known leak
};

struct ItemSummary {
  static constexpr int kMembers = 4;
  ItemTotals open;
  ItemTotals settling;
  std::int64_t after_retirement = 0;
  std::int64_t rapid_margin = 0;
};

// What one day's users of one list say of one item.
struct ItemGain {
  static constexpr int kMembers = 5;
  std::uint32_t list = 0;
  std::int32_t day = 0;
  std::uint32_t item = 0;
  double log_ratio = 0;
  double users = 0;
};

// One row's p-value on a line of evidence that one server works out alone.
struct LocalFinding {
  static constexpr int kMembers = 5;
  std::string line;
  double weight = 1;
  std::uint32_t row = 0;
  double log_p = 0;
  std::string reason;
};

struct Survey {
  static constexpr int kMembers = 10;
  std::vector<SittingSummary> sittings;
  std::vector<ItemSummary> items;
  std::vector<ItemGain> gains;
  std::vector<Excerpt> excerpts;  // those asked for, or the suspects
  std::vector<LocalFinding> on_sittings;
  std::vector<LocalFinding> on_items;
  std::vector<SimilarPair> pairs;
  double pairs_compared = 0;
  LearnedOptions options;              // if the plan's did not fit
  std::vector<QualityFinding> limits;  // that the comparison of pairs reached
};

// `loaded` and `from` are those that gave the server's roster.
Survey survey(const LoadedExam& loaded, double from, const Plan& plan);

// The sittings come out by number, skipped ones too, and the gains by list, day and item.
Survey merge_surveys(std::vector<Survey> parts, const Plan& plan);

// The block of the plan's k-th list on every sitting, with its null fitted to them.
Block block_of(const Survey& survey, const Plan& plan, std::size_t list);

}  // namespace forensics
