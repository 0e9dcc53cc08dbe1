#include "core/analysis/analysis.hpp"
#include "core/analysis/status_name.hpp"
#include "core/groups/group_evidence.hpp"

#include "pg/groups/store_groups.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {

void store_groups(const Run& run, const Exam& exam, const Analysis& analysis, double false_discovery_rate) {
  const std::vector<GroupResult> groups =
      test_groups(exam, analysis.findings.sittings, analysis.sittings, false_discovery_rate);
  const auto grouping = [&](std::size_t g) -> const Grouping& { return exam.groups[groups[g].grouping]; };
  run.table("group_verdicts", groups.size())
      .column("group_column", [&](std::size_t g) { return grouping(g).column; })
      .column("group_name", [&](std::size_t g) { return grouping(g).names[groups[g].group]; })
      .column("status", [&](std::size_t g) { return status_name(groups[g].verdict.status); })
      .column("p_value", [&](std::size_t g) { return p_value_of(groups[g].verdict.log_p); })
      .column("q_value", [&](std::size_t g) { return p_value_of(std::log(groups[g].verdict.q_value)); })
      .column("evidence", [&](std::size_t g) { return evidence_of(groups[g].verdict.log_p); })
      .column("reason", [&](std::size_t g) { return groups[g].verdict.reason; })
      .column("sittings", [&](std::size_t g) { return groups[g].sittings; })
      .column("flagged", [&](std::size_t g) { return groups[g].flagged; })
      .column("watched", [&](std::size_t g) { return groups[g].watched; })
      .column("people_tested", [&](std::size_t g) { return groups[g].people_tested; })
      .insert();
}

}  // namespace forensics::pg
