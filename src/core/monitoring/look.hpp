// One look at an exam: reads the look-back window, seeks new leaks, and decides on the fresh sittings and on
// every item. Its error rates hold over the horizon, however many looks there are.
#pragma once

#include "core/analysis/analysis.hpp"
#include "core/monitoring/baseline.hpp"
#include "core/monitoring/memory.hpp"
#include "core/monitoring/window.hpp"

namespace forensics {

struct LookOptions {
  double item_fdr = 0.05;
  double examinee_fdr = 0.01;
  double look_back = 5 * kDay;
  double horizon_days = 365;
  double now = kInfinity;
  bool reconcile = false;    // read everything, and sum it up again
  double earlier_flags = 0;  // on sittings, within the horizon
  Names known_items{};
  std::map<std::string, double> retired_at{};
  std::vector<WrittenEntry> leaked_keys{};
};

// A sitting that saw some of a leak's items after it began.
struct Exposure {
  std::uint32_t leak;  // counted from 1
  std::uint32_t sitting;
  std::uint32_t items;
};

struct AnswerCount {
  std::int64_t answered;
  std::int64_t correct;
};

struct Look {
  bool reconciled = false;
  bool has_news = false;  // without any, there are no verdicts and the memory is as it was
  Recognition known;
  Window window;
  std::uint64_t digest = 0;  // of all the sittings taken in so far
  Names items;
  std::vector<AnswerCount> item_counts;  // over the whole history
  // Sittings are those of the feed's roster. On an unchanged one, it says only what this look has added.
  Analysis analysis;
  std::vector<Exposure> exposures;  // of the fresh sittings or, if it reconciled, of all
  std::vector<QualityFinding> quality;
};

// A leak that another analysis has established. With `renumber`, these come first and in this order.
void adopt_leaks(const std::vector<TrackedLeak>& found, bool renumber, Memory& memory);

// A new leak makes it reconcile, to date the leak and to find its earlier users.
Look take_look(Feed& feed, const Baseline& baseline, const LookOptions& options, Memory& memory);

}  // namespace forensics
