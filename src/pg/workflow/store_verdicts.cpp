#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/analysis/analysis.hpp"
#include "core/analysis/status_name.hpp"
#include "core/common/interrupt.hpp"

#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

double flush_to_zero(double p) { return p < std::numeric_limits<double>::min() ? 0 : p; }

struct AnswerCounts {
  explicit AnswerCounts(std::size_t rows) : answered(rows), correct(rows) {}

  void add(std::size_t row, std::int8_t score) {
    answered[row] += score != kUnanswered;
    correct[row] += score == 1;
  }

  std::vector<std::uint32_t> answered;
  std::vector<std::uint32_t> correct;
};

void store_sittings(const Run& run, const Exam& exam, const Analysis& analysis, const AnswerCounts& counts) {
  TableWriter table = verdict_table("sitting_verdicts", run, analysis.sittings, analysis.findings.sittings,
                                    analysis.leak_of_sitting);
  table.column("sitting_id", run.sitting_ids)
      .column("is_reference", [&](std::size_t s) { return exam.is_reference[s] != 0; })
      .column("items_answered", counts.answered)
      .column("items_correct", counts.correct);
  if (!exam.taken_at.empty()) table.timestamp_column("taken_at", exam.taken_at);
  // Stored in the order of the real ids, the rows would give them away.
  table.order_by(run.sitting_ids).insert();
}

void store_items(const Run& run, const Exam& exam, const Analysis& analysis, const AnswerCounts& counts) {
  const std::vector<PublishedTests>& published = analysis.published;
  verdict_table("item_verdicts", run, analysis.items, analysis.findings.items, analysis.leak_of_item)
      .column("item", exam.item_names)
      .column("times_answered", counts.answered)
      .column("times_correct", counts.correct)
      .column("monitored_answers", [&](std::size_t j) { return published[j].n; })
      .column("fast_correct", [&](std::size_t j) { return published[j].fast_correct; })
      .column("expected_fast_correct", [&](std::size_t j) { return published[j].expected_fast_correct; })
      .column("monitored_correct", [&](std::size_t j) { return published[j].correct; })
      .column("expected_correct", [&](std::size_t j) { return published[j].expected_correct; })
      .column("combined_p_value", [&](std::size_t j) { return p_value_of(published[j].combined_log_p); })
      .column("response_p_value", [&](std::size_t j) { return p_value_of(published[j].response_log_p); })
      .column("time_p_value", [&](std::size_t j) { return p_value_of(published[j].time_log_p); })
      .insert();
}

}  // namespace

TableWriter verdict_table(const std::string& name, const Run& run, const std::vector<Verdict>& verdicts,
                          const std::vector<Evidence>& lines, const std::vector<int>& leaks) {
  TableWriter table(name, verdicts.size());
  table.constant("exam_id", run.exam_id)
      .constant("base_run_id", run.base_id)
      .constant("stored_in_run", run.id)
      .column("status", [&](std::size_t row) { return status_name(verdicts[row].status); })
      .column("p_value", [&](std::size_t row) { return p_value_of(verdicts[row].log_p); })
      .column("q_value", [&](std::size_t row) { return flush_to_zero(verdicts[row].q_value); })
      .column("evidence", [&](std::size_t row) { return evidence_of(verdicts[row].log_p); })
      .column("reason", [&](std::size_t row) { return verdicts[row].reason; })
      .column("leak",
              [&](std::size_t row) { return leaks[row] > 0 ? std::optional(leaks[row]) : std::nullopt; });
  for (const Evidence& line : lines) {
    table.column(line.name + "_p_value", [&line](std::size_t row) { return p_value_of(line.log_p.at(row)); });
  }
  return table;
}

void store_leaks(const Run& run, const std::vector<LeakSummary>& leaks) {
  run.table("found_leaks", leaks.size())
      .column("leak", [](std::size_t k) { return k + 1; })
      .column("estimated_users", [&](std::size_t k) { return leaks[k].estimated_users; })
      .column("speed_gain", [&](std::size_t k) { return leaks[k].speed_gain; })
      .column("recall", [&](std::size_t k) { return leaks[k].recall; })
      .column("evidence", [&](std::size_t k) { return evidence_of(-leaks[k].log_evidence); })
      .insert();
}

double p_value_of(double log_p) { return flush_to_zero(std::exp(log_p)); }

double evidence_of(double log_p) {
  // Past anything that data can give, yet safe to sum and square.
  constexpr double kMostEvidence = 1e15;
  return std::clamp(0 - log_p / std::numbers::ln10, 0.0, kMostEvidence);
}

void store_verdicts(const Run& run, const Exam& exam, const Analysis& analysis) {
  const Responses& responses = exam.responses;
  AnswerCounts by_sitting(responses.sitting_count());
  AnswerCounts by_item(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt();
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      by_sitting.add(s, responses.score[r]);
      by_item.add(responses.item[r], responses.score[r]);
    }
  }
  store_sittings(run, exam, analysis, by_sitting);
  store_items(run, exam, analysis, by_item);
  store_leaks(run, analysis.leaks);
}

}  // namespace forensics::pg
