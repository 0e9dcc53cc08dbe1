// Plants a leak in a copy of a real exam, to show what the analysis would find there.
#pragma once

#include "core/analysis/analysis.hpp"
#include "core/common/random.hpp"

namespace forensics {

struct PlantedLeak {
  int items = 0;
  double share = 0;       // of the sittings outside the reference
  double speed_gain = 0;  // in log seconds, on each recalled item
  double recall = 0;      // the chance that a user recalls a leaked item
};

struct Planting {
  Mask users;
  Mask items;
};

// Users answer the items that they recall correctly and sooner. What they left unanswered stays so.
Planting plant_leak(Exam& exam, const PlantedLeak& leak, Random& random);

struct DrillCount {
  std::int64_t planted = 0;
  std::int64_t found = 0;
  std::int64_t false_flags = 0;  // on rows that were neither planted nor flagged without the planting
};

struct DrillTrial {
  DrillCount users;
  DrillCount items;
};

std::vector<DrillTrial> drill(const Exam& exam, const Calibration& calibration,
                              const AnalysisOptions& options, const PlantedLeak& leak, int trials,
                              std::uint64_t seed);

}  // namespace forensics
