// The scheduled job. It is one transaction under the exam's lock, so it happens once and whole, or not at
// all.
#include <iomanip>
#include <numeric>

#include "core/common/error.hpp"

#include "pg/bridge/function.hpp"
#include "pg/calibration/store.hpp"
#include "pg/monitoring/monitor_state.hpp"
#include "pg/monitoring/store_look.hpp"
#include "pg/report/store_report.hpp"
#include "pg/similarity/store_similarity.hpp"

namespace forensics::pg {
namespace {

// The first baseline takes the exam's calibration if it has one. A later one makes a new calibration.
void freeze_baseline(const Registration& exam, ExamFeed& feed, bool recalibrate, MonitorState& state) {
  state.baseline = learn_baseline(feed, state.options.now, [&](const Exam& sample) {
    state.calibration_id = recalibrate ? 0 : read_calibration(exam).id;
    if (state.calibration_id != 0) return stored_calibration(exam, sample, state.calibration_id);
    StoredCalibration made = calibration_for(exam, sample);
    state.calibration_id = made.id;
    return std::move(made.calibration);
  });
  adopt_leaks(state.baseline->leaks, false, state.memory);
  store_baseline(exam, state);
  state.options.reconcile = true;
}

// The run's record counts what it read, and has the digest of everything taken in so far.
Run begin_monitor_run(const Registration& exam, const ExamFeed& feed, const Look& look,
                      const MonitorState& state) {
  const Roster& roster = feed.roster();
  std::vector<std::uint32_t> everyone(roster.sittings.size());
  std::iota(everyone.begin(), everyone.end(), 0);
  LoadedExam input;
  input.exam = exam_without_responses(roster, everyone);
  input.exam.responses.item_count = roster.items.size();
  input.digest = concat(std::hex, std::setw(16), std::setfill('0'), look.digest);
  input.quality = look.quality;
  input.row_count = roster.row_count;
  Run run = begin_run(exam, input, state.calibration_id, state.options.now, feed.sitting_ids);
  run.base_id = state.base_run_id.value_or(run.id);
  return run;
}

// For appeals, which may come after the source has changed.
void keep_suspects_responses(Run run, ExamFeed& feed, const std::vector<std::uint32_t>& sittings) {
  if (sittings.empty()) return;
  Exam exam;
  exam.item_names = feed.roster().items;
  exam.responses = responses_of(fetch_excerpts(feed, feed.roster(), sittings), exam.item_names.size());
  run.sitting_ids.clear();
  for (const std::uint32_t s : sittings) run.sitting_ids.push_back(feed.sitting_ids[s]);
  std::vector<std::size_t> all(sittings.size());
  std::iota(all.begin(), all.end(), 0);
  keep_responses(run, exam, all);
}

void log_and_announce(const Run& run, const ExamFeed& feed, const Look& look, const Changes& changes,
                      bool renewed) {
  const auto count = [&](Standing standing) -> std::int64_t {
    return std::ranges::count(look.known.standing, standing);
  };
  query(R"(INSERT INTO forensics.monitor_log
           SELECT exam_id, $2, data_through, look_back, horizon, $3, $4, $5, $6, $7, $8, $9, $10
           FROM forensics.monitors WHERE exam_id = $1)",
        {run.exam_id, run.id, look.reconciled, renewed, static_cast<std::int64_t>(feed.shard_count()),
         count(Standing::kNew), count(Standing::kChanged), look.known.withdrawn, changes.new_item_flags,
         changes.new_examinee_flags});
  if (changes.new_item_flags + changes.new_examinee_flags == 0) return;
  // Anyone may listen, so it names no exam, item or person.
  query(R"(SELECT pg_notify('forensics_flags',
               json_build_object('exam_id', $1, 'run_id', $2, 'items', $3, 'examinees', $4)::text))",
        {run.exam_id, run.id, changes.new_item_flags, changes.new_examinee_flags});
}

}  // namespace

SQL_FUNCTION(monitor_exam) {
  const bool reconcile = call.required<bool>(1, "reconcile");
  const bool renew = call.required<bool>(2, "renew");
  const Registration exam = lock_exam(call.required<std::string>(0, "exam"));
  MonitorState state = load_monitor(exam);
  state.options.reconcile |= reconcile;

  show_progress(exam, "reading responses");
  ExamFeed feed(exam);
  const Roster& roster = feed.read(state.options.reconcile || renew ? -kInfinity : state.memory.open_from);
  const bool renews = renew || !state.baseline || state.baseline->is_outgrown(roster);
  if (renews) {
    show_progress(exam, "freezing a baseline");
    freeze_baseline(exam, feed, renew || state.baseline, state);
  }

  show_progress(exam, "searching for leaks");
  const Look look = take_look(feed, *state.baseline, state.options, state.memory);
  if (!look.has_news) return call.result(note_check(exam));

  show_progress(exam, "storing results");
  const Run run = begin_monitor_run(exam, feed, look, state);
  const Changes changes = store_changed_verdicts(run, feed, look, state.base_is_analysis);
  keep_suspects_responses(run, feed, changes.suspect_sittings);
  store_similarity(run, {}, look.analysis.similarity);
  store_tracked_leaks(run, feed, look, state.memory);
  feed.remember(look.known);
  store_monitor(run, state, look);
  log_and_announce(run, feed, look, changes, renews);
  finish_run(run);
  return call.result(run.id);
}

}  // namespace forensics::pg
