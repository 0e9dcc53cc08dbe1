#include "core/monitoring/look_quality.hpp"

#include "core/analysis/assessability.hpp"

namespace forensics {
namespace {

bool is_in_baseline(const Baseline& baseline, const std::string& item) {
  const auto found = baseline.model.items.find(item);
  return found != baseline.model.items.end() && found->second.score.known;
}

}  // namespace

std::vector<const char*> sitting_obstacles(const Roster& roster, const Survey& survey) {
  std::vector<const char*> obstacles(roster.sittings.size());
  for (std::size_t s = 0; s < obstacles.size(); ++s) {
    if (survey.sittings[s].comparable >= kFewestAnswersInSitting) continue;
    obstacles[s] =
        roster.sittings[s].answered < kFewestAnswersInSitting
            ? "Too few items were answered."
            : "Nearly all the items were new to the baseline, retired, guessed at, or seen before.";
  }
  return obstacles;
}

std::vector<const char*> item_obstacles(const Look& look, const Baseline& baseline) {
  std::vector<const char*> obstacles(look.items.size());
  for (std::size_t j = 0; j < obstacles.size(); ++j) {
    if (look.item_counts[j].answered < kFewestAnswersToItem) {
      obstacles[j] = "Too few examinees answered it.";
    } else if (!is_in_baseline(baseline, look.items[j])) {
      obstacles[j] = "It is new since the monitor's baseline was frozen.";
    }
  }
  return obstacles;
}

std::vector<QualityFinding> quality_of(const Look& look, const Roster& roster, const Survey& survey,
                                       const Baseline& baseline, double now) {
  const auto finding = [](const char* problem, const char* action, std::int64_t count = 0) {
    return QualityFinding{problem, action, count, {}, {}};
  };
  QualityFinding changed = finding("changed sitting", "It is judged again, and counted once.");
  QualityFinding future =
      finding("sitting dated in the future", "It is judged, and does not move the look-back window.");
  for (std::size_t s = 0; s < roster.sittings.size(); ++s) {
    if (look.known.standing[s] == Standing::kChanged && changed.count++ == 0) changed.example_sitting = s;
    if (roster.sittings[s].taken_at > now && future.count++ == 0) future.example_sitting = s;
  }
  QualityFinding unknown = finding("item new to the baseline",
                                   "It is not assessed until monitor_exam is called with renew => true.");
  QualityFinding retired = finding("response to a retired item", "It is left out of every test.");
  for (std::size_t j = 0; j < look.items.size(); ++j) {
    if (!is_in_baseline(baseline, look.items[j]) && unknown.count++ == 0)
      unknown.example_item = look.items[j];
    if (retired.count == 0) retired.example_item = look.items[j];
    retired.count += survey.items[j].after_retirement;
  }

  std::vector<QualityFinding> findings = roster.quality;
  findings.insert(findings.end(), survey.limits.begin(), survey.limits.end());
  findings.insert(findings.end(), {changed, future, unknown, retired,
                                   finding("withdrawn sitting",
                                           "Its rows are gone, so it leaves the results and the evidence.",
                                           look.known.withdrawn),
                                   finding("new rows for a sitting before the look-back window",
                                           "Only a reconciliation takes them in.", look.known.stragglers)});
  std::erase_if(findings, [](const QualityFinding& found) { return found.count == 0; });
  return findings;
}

}  // namespace forensics
