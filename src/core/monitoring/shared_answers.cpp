#include "core/monitoring/shared_answers.hpp"

#include <numbers>

#include "core/rings/honest_options.hpp"

namespace forensics {
namespace {

// A ring's number means something only among a full analysis's rings.
std::string without_ring_number(std::string reason) {
  for (auto at = reason.find(" ring "); at != std::string::npos; at = reason.find(" ring ", at + 1)) {
    const std::size_t end = reason.find_first_not_of("0123456789", at + 6);
    if (end > at + 6) return reason.replace(at, end - at, " a ring of recent sittings");
  }
  return reason;
}

// Where a row's evidence goes, and the log of the number of looks that test it.
struct Destination {
  std::uint32_t row;
  double log_looks;
};

// Every line is named, even if nothing stands out on it, so that it keeps its share of the error rate.
// What may only rank sittings is left out, since every finding here can flag.
void report(const std::vector<Evidence>& lines, const std::vector<Destination>& destinations,
            std::vector<LocalFinding>& findings) {
  for (const Evidence& line : lines) {
    findings.push_back({line.name, line.weight, 0, 0, {}});
    for (std::size_t row = 0; line.can_flag && row < line.log_p.size(); ++row) {
      const double log_p = line.log_p[row] + destinations[row].log_looks;
      if (log_p < 0)
        findings.push_back(
            {line.name, line.weight, destinations[row].row, log_p, without_ring_number(line.explain(row))});
    }
  }
}

}  // namespace

void find_shared_answers(const Exam& exam, std::span<const float> time_residuals, const Plan& plan,
                         const std::vector<Assignment>& assigned, const Mask& uses_leak,
                         const std::vector<std::uint32_t>& places, Survey& survey) {
  std::vector<WrittenEntry> unmatched;
  const std::vector<SuppliedKey> keys = match_keys(plan.leaked_keys, exam, unmatched);
  SimilarityOptions options{.time_residuals = time_residuals, .keys = keys};
  for (std::size_t s = 0; s < assigned.size(); ++s) {
    options.is_new.push_back(assigned[s].is_fresh);
    // A leak's users are alike, and were searched when they were fresh. Finding them again would cost the
    // most.
    options.is_passed_over.push_back(uses_leak[s] && !assigned[s].is_fresh);
  }
  const auto fresh = static_cast<double>(std::ranges::count(options.is_new, 1));
  if (fresh == 0) return;

  const Calibration calibration = plan.model.calibration_of(exam.item_names);
  std::optional<OptionModel> model = plan.options.model_of(exam);
  if (!model) {
    const OptionCoding coding = code_options(exam.responses);
    model = learn_option_model(Answers(exam, coding, calibration.items), coding,
                               abilities_as_traits(exam.responses, calibration));
    survey.options = named(*model, exam);
  }
  options.model = &*model;
  Findings findings;
  const Similarity similarity = detect_similarity(exam, calibration, options, findings);

  // Half of a sitting's error rate goes to the look that takes it in. Later looks share the other half, each
  // by the part of the window that it renews.
  const double later_looks = static_cast<double>(assigned.size()) / fresh;
  std::vector<Destination> destinations;
  for (const Assignment& sitting : assigned) {
    const double looks = sitting.role == Role::kSkipped ? kInfinity : later_looks;
    destinations.push_back({sitting.number, std::numbers::ln2 + (sitting.is_fresh ? 0 : std::log(looks))});
  }
  report(findings.sittings, destinations, survey.on_sittings);
  destinations.clear();
  for (const std::uint32_t place : places) destinations.push_back({place, 0});
  report(findings.items, destinations, survey.on_items);

  for (SimilarPair pair : similarity.pairs) {
    if (assigned[pair.first].role == Role::kSkipped || assigned[pair.second].role == Role::kSkipped) continue;
    pair.first = assigned[pair.first].number;
    pair.second = assigned[pair.second].number;
    survey.pairs.push_back(pair);
  }
  survey.pairs_compared = similarity.pairs_compared;
  survey.limits = std::move(findings.limits);
}

std::vector<Evidence> lines_of(const std::vector<LocalFinding>& findings, std::size_t rows) {
  std::map<std::string, std::vector<const LocalFinding*>> by_line;
  for (const LocalFinding& finding : findings) by_line[finding.line].push_back(&finding);
  std::vector<Evidence> lines;
  for (const auto& [name, found] : by_line) {
    std::vector<double> log_p(rows);
    std::map<std::size_t, std::string> reasons;
    for (const LocalFinding* finding : found) {
      if (!(finding->log_p < log_p[finding->row])) continue;
      log_p[finding->row] = finding->log_p;
      reasons[finding->row] = finding->reason;
    }
    lines.push_back(
        {.name = name,
         .log_p = std::move(log_p),
         .explain = [reasons = std::move(reasons)](
                        std::size_t row) { return reasons.contains(row) ? reasons.at(row) : std::string(); },
         .weight = found.front()->weight});
  }
  return lines;
}

}  // namespace forensics
