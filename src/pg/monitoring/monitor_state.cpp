#include <numbers>

#include "core/data/cells.hpp"

#include "pg/monitoring/monitor_state.hpp"
#include "pg/monitoring/shard_call.hpp"
#include "pg/similarity/leaked_keys.hpp"

namespace forensics::pg {
namespace {

std::vector<TrackedLeak> leaks_of_analysis(const Registration& exam, std::int64_t run_id) {
  std::vector<TrackedLeak> leaks;
  query(R"(SELECT ARRAY(SELECT item FROM forensics.item_verdicts v
                        WHERE (v.exam_id, v.base_run_id, v.stored_in_run, v.leak) = ($1, $2, $2, l.leak) ORDER BY 1),
                  recall, coalesce(speed_gain, 0), evidence
           FROM forensics.found_leaks l WHERE exam_id = $1 AND run_id = $2 ORDER BY leak)",
        {exam.id, run_id}, [&](const Row& row) {
          const Effect effect{static_cast<float>(row.get<double>(1)), static_cast<float>(row.get<double>(2))};
          leaks.push_back({.list = {.items = row.get<Names>(0), .effect = effect},
                           .log_evidence = row.get<double>(3) * std::numbers::ln10});
        });
  return leaks;
}

LookOptions options_of(const Registration& exam) {
  LookOptions options{
      .item_fdr = exam.item_fdr, .examinee_fdr = exam.examinee_fdr, .now = unix_seconds_now()};
  for (const std::string& item : exam.layout.known_items) options.known_items.emplace_back(trim(item));
  query("SELECT item, extract(epoch FROM retired_at)::float8 FROM forensics.retired_items WHERE exam_id = $1",
        {exam.id}, [&](const Row& row) { options.retired_at[row.get<std::string>(0)] = row.get<double>(1); });
  options.leaked_keys = read_leaked_keys(exam);
  return options;
}

}  // namespace

MonitorState load_monitor(const Registration& exam) {
  MonitorState state;
  state.options = options_of(exam);
  LookOptions& options = state.options;
  bool has_new_analysis = false;
  query("INSERT INTO forensics.monitors (exam_id) VALUES ($1) ON CONFLICT DO NOTHING", {exam.id});
  query(R"(SELECT extract(epoch FROM m.look_back)::float8, extract(epoch FROM m.horizon)::float8, m.memory,
               e.latest_base_run_id, e.latest_base_run_id IS DISTINCT FROM m.builds_on, m.base_is_analysis,
               forensics.exam_settings(e)::text,
               m.registration,
               (SELECT count(*) FROM forensics.sitting_verdicts v
                WHERE v.exam_id = $1 AND v.base_run_id = e.latest_base_run_id AND v.status = 'flagged'
                    AND v.replaced_in_run IS NULL AND v.taken_at > m.data_through - m.horizon)
           FROM forensics.monitors m JOIN forensics.exams e USING (exam_id) WHERE exam_id = $1)",
        {exam.id}, [&](const Row& row) {
          options.look_back = row.get<double>(0);
          options.horizon_days = row.get<double>(1) / kDay;
          if (!row.datum(2).isnull) state.memory = from_bytes<Memory>(row.get<std::string>(2));
          state.base_run_id = row.get<std::optional<std::int64_t>>(3);
          has_new_analysis = state.base_run_id && row.get<bool>(4);
          state.base_is_analysis = has_new_analysis || row.get<bool>(5);
          state.registration = row.get<std::string>(6);
          options.reconcile =
              has_new_analysis || row.get<std::optional<std::string>>(7) != state.registration;
          options.earlier_flags = static_cast<double>(row.get<std::int64_t>(8));
        });
  if (has_new_analysis) adopt_leaks(leaks_of_analysis(exam, *state.base_run_id), true, state.memory);
  query("SELECT calibration_id, baseline FROM forensics.monitor_baselines WHERE exam_id = $1", {exam.id},
        [&](const Row& row) {
          state.calibration_id = row.get<std::int64_t>(0);
          state.baseline = from_bytes<Baseline>(row.get<std::string>(1));
        });
  return state;
}

std::int64_t note_check(const Registration& exam) {
  std::int64_t run_id = 0;
  query(R"(UPDATE forensics.monitors m SET checked_at = clock_timestamp() FROM forensics.exams e
           WHERE m.exam_id = $1 AND e.exam_id = $1 RETURNING e.latest_run_id)",
        {exam.id}, [&](const Row& row) { run_id = row.get<std::int64_t>(0); });
  return run_id;
}

void store_baseline(const Registration& exam, const MonitorState& state) {
  query("DELETE FROM forensics.monitor_baselines WHERE exam_id = $1", {exam.id});
  query("INSERT INTO forensics.monitor_baselines VALUES ($1, $2, $3)",
        {exam.id, state.calibration_id, packed(*state.baseline)});
  query(
      R"(UPDATE forensics.monitors SET frozen_at = clock_timestamp(), calibration_id = $2, baseline_sittings = $3
           WHERE exam_id = $1)",
      {exam.id, state.calibration_id, state.baseline->sittings});
  // The new baseline may know their items, so these are taken in again.
  query(R"(DELETE FROM forensics.monitored_sittings WHERE exam_id = $1 AND sitting_id = ANY (ARRAY(
               SELECT sitting_id FROM forensics.examinee_results WHERE exam_id = $1 AND status = 'not_assessable')))",
        {exam.id});
}

void store_monitor(const Run& run, const MonitorState& state, const Look& look) {
  query(
      R"(UPDATE forensics.monitors SET memory = $2, builds_on = $3, base_is_analysis = $4, registration = $5,
               checked_at = clock_timestamp(), reconciled_at = CASE WHEN $6 THEN clock_timestamp() ELSE reconciled_at END,
               data_through = coalesce(to_timestamp($7), data_through), window_start = to_timestamp($8)
           WHERE exam_id = $1)",
      {run.exam_id, packed(state.memory), run.base_id, state.base_is_analysis, state.registration,
       look.reconciled, look.window.newest, look.window.open_from});
}

}  // namespace forensics::pg
