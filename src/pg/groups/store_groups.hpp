// Tests the groups on a run's results, and stores the decisions.
#pragma once

#include "core/analysis/analysis.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

void store_groups(const Run& run, const Exam& exam, const Analysis& analysis, double false_discovery_rate);

}  // namespace forensics::pg
