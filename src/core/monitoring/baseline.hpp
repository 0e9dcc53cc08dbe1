// What a monitor takes for honest. It is learned once, from a bounded sample, and then stays as it is.
#pragma once

#include <functional>

#include "core/monitoring/feed.hpp"
#include "core/monitoring/memory.hpp"

namespace forensics {

struct Baseline {
  static constexpr int kMembers = 7;
  struct Item {
    static constexpr int kMembers = 2;
    ShiftTable shift;
    double monitored_after = -kInfinity;  // if its baseline is not the reference, that baseline's last date
  };

  FrozenModel model;
  std::map<std::string, Item> items;
  // Some of its sittings, to stand for honest ones in a search, and the items that they number.
  std::vector<Excerpt> sample;
  Names sample_items;
  bool sample_is_reference = false;
  std::int64_t sittings = 0;
  std::vector<TrackedLeak> leaks;  // found among them, and left out

  // A small baseline is learned again each time that the exam has doubled.
  bool is_outgrown(const Roster& roster) const;
};

// `calibrate` is given the sample.
Baseline learn_baseline(Feed& feed, double now, const std::function<Calibration(const Exam&)>& calibrate);

}  // namespace forensics
