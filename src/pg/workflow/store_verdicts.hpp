// Stores the decision on every sitting and item.
#pragma once

#include "core/analysis/analysis.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

void store_verdicts(const Run& run, const Exam& exam, const Analysis& analysis);

// A p-value from its natural log. It is 0 rather than subnormal, on which SQL's arithmetic raises errors.
double p_value_of(double log_p);

// Its -log10, which is always finite.
double evidence_of(double log_p);

}  // namespace forensics::pg
