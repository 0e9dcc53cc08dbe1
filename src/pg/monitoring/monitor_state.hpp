// A monitor's settings, baseline and memory, as its tables keep them.
#pragma once

#include "core/monitoring/look.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

struct MonitorState {
  LookOptions options;
  Memory memory;
  std::optional<Baseline> baseline;
  std::int64_t calibration_id = 0;
  std::optional<std::int64_t> base_run_id;  // of the run that the views show
  bool base_is_analysis = false;
  std::string registration;  // the exam's settings, as text
};

// Takes up the leaks of a full analysis made since the last run. That, or a change in the registration, calls
// for a reconciliation. The exam must be locked.
MonitorState load_monitor(const Registration& exam);

// Records that there was nothing to take in, and returns the latest run's id.
std::int64_t note_check(const Registration& exam);

void store_baseline(const Registration& exam, const MonitorState& state);
void store_monitor(const Run& run, const MonitorState& state, const Look& look);

}  // namespace forensics::pg
