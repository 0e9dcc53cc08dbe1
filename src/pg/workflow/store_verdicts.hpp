// Stores the decision on every sitting and item.
#pragma once

#include "core/analysis/analysis.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

void store_verdicts(const Run& run, const Exam& exam, const Analysis& analysis);

// The columns that sittings and items share.
TableWriter verdict_table(const std::string& name, const Run& run, const std::vector<Verdict>& verdicts,
                          const std::vector<Evidence>& lines, const std::vector<int>& leaks);

void store_leaks(const Run& run, const std::vector<LeakSummary>& leaks);

// A p-value from its natural log. It is 0 rather than subnormal, on which SQL's arithmetic raises errors.
double p_value_of(double log_p);

// Its -log10, which is always finite.
double evidence_of(double log_p);

}  // namespace forensics::pg
