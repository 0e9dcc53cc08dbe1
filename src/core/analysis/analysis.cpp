#include "core/analysis/analysis.hpp"

#include <utility>

#include "core/analysis/assessability.hpp"
#include "core/detectors/item_list.hpp"
#include "core/detectors/item_shift.hpp"
#include "core/detectors/leak_evidence.hpp"
#include "core/detectors/overall_speed.hpp"
#include "core/honest/usable.hpp"

namespace forensics {
namespace {

Mask flagged_rows(const std::vector<Verdict>& verdicts) {
  Mask flagged;
  for (const Verdict& verdict : verdicts) flagged.push_back(verdict.status == Status::kFlagged);
  return flagged;
}

// A row points to a leak only where that leak's evidence would have it watched on its own.
std::vector<int> leaks_of(const LeakEvidence& found, const std::vector<Verdict>& verdicts) {
  std::vector<int> leak = found.leak;
  const std::vector<double> q = q_values(found.evidence.log_p);
  for (std::size_t row = 0; row < leak.size(); ++row) {
    const Status status = verdicts[row].status;
    if ((status != Status::kFlagged && status != Status::kWatch) || q[row] > kWatchRate) leak[row] = 0;
  }
  return leak;
}

}  // namespace

Analysis analyze(const Exam& exam, const Calibration& calibration, const AnalysisOptions& options) {
  Analysis analysis;
  Findings& findings = analysis.findings;
  {
    options.on_stage("searching for leaks");
    Responses responses = usable_responses(exam, calibration).responses;
    const Obstacles obstacles = find_obstacles(exam.responses, responses);
    Discovery discovery = discover_leaks(responses, exam.is_reference, calibration.options.model);
    const LeakEvidence users = evidence_on_users(discovery.leaks, responses.sitting_count());
    const LeakEvidence items = evidence_on_items(discovery.leaks, responses.item_count);
    findings.sittings.push_back(users.evidence);
    findings.items.push_back(items.evidence);
    findings.sittings.push_back(overall_speed(discovery.residuals.pace, exam.is_reference));

    options.on_stage("testing items");
    // Items flagged alone leave the estimates of ability and speed, until no more are flagged.
    constexpr int kMostRounds = 4;
    Mask alone(responses.item_count);
    findings.items.emplace_back();
    for (int round = 1;; ++round) {
      findings.items.back() = item_shift(responses, discovery.residuals, exam.is_reference);
      analysis.items = decide(findings.items, obstacles.items, options.item_fdr);
      analysis.leak_of_item = leaks_of(items, analysis.items);
      Mask flagged = flagged_rows(analysis.items);
      for (std::size_t j = 0; j < flagged.size(); ++j) flagged[j] &= analysis.leak_of_item[j] == 0;
      if (std::exchange(alone, flagged) == flagged || round == kMostRounds) break;
      discovery.residuals = {};
      discovery.residuals = compute_residuals(discovery.model, responses, alone);
    }

    options.on_stage("testing examinees");
    if (std::ranges::count(alone, 1) > 0) {
      findings.sittings.push_back(
          item_list_evidence("flagged_items", "flagged items", responses, discovery.model, alone));
    }
    analysis.sittings = decide(findings.sittings, obstacles.sittings, options.examinee_fdr);
    analysis.leak_of_sitting = leaks_of(users, analysis.sittings);
    const bool timed = std::ranges::any_of(discovery.model.times.items, &ItemTimeModel::known);
    for (const Leak& leak : discovery.leaks) {
      analysis.leaks.push_back({leak.credentials.users, std::min(leak.block.effect.recall, 1.0F),
                                timed ? leak.block.effect.speed_gain : kNaN, leak.credentials.evidence});
    }
  }
  options.on_stage("running the published tests");
  analysis.published =
      published_tests(exam.responses, exam.is_reference, calibration, flagged_rows(analysis.items));
  return analysis;
}

}  // namespace forensics
