// Brings each item's evidence up to date, and folds the settling sittings into the memory.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/monitoring/baseline.hpp"
#include "core/monitoring/memory.hpp"
#include "core/monitoring/window.hpp"

namespace forensics {

struct ItemWatch {
  const Baseline& baseline;
  const Names& items;
  const Survey& survey;
  const Window& window;
  double horizon_days;

  // By item, the log of its wager's peak on the survey's k-th list.
  std::vector<float> weigh_in_leak(std::size_t list, TrackedLeak& leak) const;

  // The lines that test an item without a leak around it. Each keeps its lowest p-value, unless that came
  // from sittings that were corrected since.
  std::vector<Evidence> test_alone(double corrected_from, Memory& memory) const;

  void settle(Memory& memory) const;
};

}  // namespace forensics
