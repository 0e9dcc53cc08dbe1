#include "core/analysis/analysis.hpp"

#include <utility>

#include "core/analysis/assessability.hpp"
#include "core/detectors/item_shape.hpp"
#include "core/detectors/item_shift.hpp"
#include "core/detectors/leak_evidence.hpp"
#include "core/detectors/overall_speed.hpp"
#include "core/honest/usable.hpp"
#include "core/leaks/discovery.hpp"

namespace forensics {
namespace {

Mask flagged_rows(const std::vector<Verdict>& verdicts) {
  Mask flagged;
  for (const Verdict& verdict : verdicts) flagged.push_back(verdict.status == Status::kFlagged);
  return flagged;
}

struct SingleItems {
  std::vector<Evidence> lines;
  Mask flagged;  // by these lines, with no leak around them
};

// Flagged items leave the estimates of ability and speed, until no more are flagged.
SingleItems test_single_items(const Exam& exam, const LeakEvidence& leaked, const Obstacles& obstacles,
                              double false_discovery_rate, Discovery& discovery) {
  constexpr int kMostRounds = 4;
  const Responses& responses = discovery.responses();
  const std::vector<Mask> baselines = baselines_of(exam);
  SingleItems found{{}, Mask(responses.item_count)};
  for (int round = 1;; ++round) {
    found.lines = {leaked.evidence, item_shift(responses, discovery.residuals(), baselines)};
    if (!has_reference(exam)) found.lines.push_back(item_shape(responses, discovery.residuals()));
    const std::vector<Verdict> verdicts = decide(found.lines, obstacles.items, false_discovery_rate);
    const std::vector<int> leak = leaks_of(leaked, verdicts);
    Mask flagged = flagged_rows(verdicts);
    for (std::size_t j = 0; j < flagged.size(); ++j) flagged[j] &= leak[j] == 0;
    if (std::exchange(found.flagged, flagged) == flagged || round == kMostRounds) return found;
    discovery.hold_out(found.flagged);
  }
}

Analysis detect(const Exam& exam, const Calibration& calibration, const AnalysisOptions& options) {
  Analysis analysis;
  std::vector<Evidence>& on_sittings = analysis.findings.sittings;
  std::vector<Evidence>& on_items = analysis.findings.items;

  options.on_stage("searching for leaks");
  Discovery discovery(usable_responses(exam, calibration),
                      has_reference(exam) ? exam.is_reference : Mask(exam.is_reference.size()),
                      calibration.options.model);
  const Obstacles obstacles = find_obstacles(exam.responses, discovery.responses());
  if (std::ranges::count(options.known_items, 1) > 0) {
    on_sittings.push_back(evidence_on_list("known_items", discovery.judge_list(options.known_items)));
    on_sittings.back().weight = kMainWeight;
  }
  on_sittings.push_back(overall_speed(discovery.residuals().pace, exam.is_reference));
  discovery.find_leaks();
  if (discovery.leaks().size() == kMostLeaks)
    analysis.findings.note_limit("too many leaks", kMostLeaks, "The search stopped at this many.");

  for (const Leak& leak : discovery.leaks()) {
    analysis.leaks.push_back({leak.credentials.users, std::min(leak.block.effect.recall, 1.0F),
                              discovery.model().is_timed() ? leak.block.effect.speed_gain : kNaN,
                              leak.credentials.evidence});
  }

  options.on_stage("comparing answers");
  analysis.similarity = detect_similarity(
      exam, calibration, {.time_residuals = discovery.residuals().z, .keys = options.leaked_keys},
      analysis.findings);
  LeakEvidence users = evidence_on_users(discovery.leaks(), exam.responses.sitting_count());
  // With no leak this line accuses nobody, and a ring takes over its share of the error rate. No one honest
  // sitting decides whether there is a leak, so the rate holds.
  users.evidence.can_flag = !discovery.leaks().empty() || analysis.similarity.rings.empty();
  on_sittings.push_back(users.evidence);

  options.on_stage("testing items");
  const LeakEvidence leaked = evidence_on_items(discovery.leaks(), exam.responses.item_count);
  const SingleItems single = test_single_items(exam, leaked, obstacles, options.item_fdr, discovery);
  on_items.insert(on_items.end(), single.lines.begin(), single.lines.end());
  analysis.items = decide(on_items, obstacles.items, options.item_fdr);
  analysis.leak_of_item = leaks_of(leaked, analysis.items);

  options.on_stage("testing examinees");
  // Not on the items of a leak or a ring, which the examinees' own answers chose.
  if (std::ranges::count(single.flagged, 1) >= kFewestListAnswers) {
    on_sittings.push_back(evidence_on_list("flagged_items", discovery.judge_list(single.flagged)));
  }
  analysis.sittings = decide(on_sittings, obstacles.sittings, options.examinee_fdr);
  analysis.leak_of_sitting = leaks_of(users, analysis.sittings);
  return analysis;
}

}  // namespace

Analysis analyze(const Exam& exam, const Calibration& calibration, const AnalysisOptions& options) {
  Analysis analysis = detect(exam, calibration, options);
  options.on_stage("running the published tests");
  analysis.published =
      published_tests(exam.responses, exam.is_reference, calibration, flagged_rows(analysis.items));
  return analysis;
}

}  // namespace forensics
