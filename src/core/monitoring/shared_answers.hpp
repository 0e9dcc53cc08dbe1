// Pairs and rings, which are sought among one server's sittings, and how their evidence travels.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/monitoring/survey.hpp"

namespace forensics {

// Compares the fresh sittings with all that were read, and adds what stands out to the survey. `assigned` and
// `uses_leak` are by sitting, and `places` gives each item's number in the plan.
void find_shared_answers(const Exam& exam, std::span<const float> time_residuals, const Plan& plan,
                         const std::vector<Assignment>& assigned, const Mask& uses_leak,
                         const std::vector<std::uint32_t>& places, Survey& survey);

// One line for each name. A row without a finding has a p-value of 1.
std::vector<Evidence> lines_of(const std::vector<LocalFinding>& findings, std::size_t rows);

}  // namespace forensics
