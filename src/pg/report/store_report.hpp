// Stores what a run's reports need of its responses, so that they outlive the source rows.
#pragma once

#include "core/analysis/analysis.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

// For a full analysis: the items' references, the heat map, and the flagged and watched sittings' responses.
void store_report(const Run& run, const Exam& exam, const Analysis& analysis);

// For any run: the responses of these sittings. At most once a run.
void keep_responses(const Run& run, const Exam& exam, std::span<const std::size_t> sittings);

}  // namespace forensics::pg
