// What a look could not assess, and what it has to say of its input.
#pragma once

#include "core/monitoring/look.hpp"

namespace forensics {

// By row, why it cannot be assessed, or nullptr.
std::vector<const char*> sitting_obstacles(const Roster& roster, const Survey& survey);
std::vector<const char*> item_obstacles(const Look& look, const Baseline& baseline);

std::vector<QualityFinding> quality_of(const Look& look, const Roster& roster, const Survey& survey,
                                       const Baseline& baseline, double now);

}  // namespace forensics
