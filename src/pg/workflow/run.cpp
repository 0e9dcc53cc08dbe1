#include <chrono>

#include "core/common/error.hpp"
#include "core/data/exam_builder.hpp"

#include "pg/bridge/scopes.hpp"
#include "pg/workflow/run.hpp"

namespace forensics::pg {
namespace {

// After the last exam is dropped, a vacuum may record that the table is empty. Until it is analysed again,
// the planner would then scan all of it for each row of the result views.
void correct_empty_statistics() {
  bool is_stale = false;
  query(R"(SELECT FROM pg_class
           WHERE oid = 'forensics.sittings'::regclass AND reltuples = 0 AND pg_has_role(relowner, 'USAGE'))",
        {}, [&](const Row& /*row*/) { is_stale = true; });
  if (is_stale) query("ANALYZE (SKIP_LOCKED) forensics.sittings", {});
}

}  // namespace

std::vector<std::int64_t> identify_sittings(std::int32_t exam_id, const Exam& exam) {
  const ScratchMemory memory;
  std::vector<std::string_view> examinees;
  std::vector<std::string_view> attempts;
  for (std::size_t s = 0; s < exam.responses.sitting_count(); ++s) {
    examinees.emplace_back(exam.examinee_name(s));
    attempts.push_back(exam.attempt_name(s));
  }
  const std::vector<Parameter> parameters{exam_id, examinees, attempts};
  // A scalar subquery uses sittings_by_name whatever the statistics say, and a join may not.
  const std::string lookup = R"(
      SELECT given.*, (SELECT s.sitting_id FROM forensics.sittings s
                       WHERE (s.examinee, s.attempt, s.exam_id + 0) = (given.examinee, given.attempt, $1))
      FROM (SELECT unnest($2) AS examinee, unnest($3) AS attempt) given)";
  query("INSERT INTO forensics.sittings (exam_id, examinee, attempt) SELECT $1, examinee, attempt FROM (" +
            lookup + ") known WHERE sitting_id IS NULL ORDER BY random()",
        parameters);
  correct_empty_statistics();
  std::vector<std::int64_t> ids;
  query(lookup, parameters, [&](const Row& row) { ids.push_back(row.get<std::int64_t>(2)); });
  return ids;
}

void show_progress(const Registration& exam, std::string_view stage) {
  // The backend cuts a longer name short, with a notice.
  set_for_this_call("application_name",
                    concat("exam_forensics ", exam.id, ": ", stage).substr(0, NAMEDATALEN - 1));
}

double unix_seconds_now() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

Run begin_run(const Registration& exam, const LoadedExam& input, std::int64_t calibration_id,
              double started_at, std::vector<std::int64_t> sitting_ids) {
  Run run;
  run.exam_id = exam.id;
  bool filtered = false;
  const Responses& responses = input.exam.responses;
  query(R"(INSERT INTO forensics.run_log (exam_id, started_at, run_by, version, settings, calibration_id,
               row_count, sitting_count, item_count, input_digest, row_security)
           SELECT exam_id, to_timestamp($2), current_user,
               (SELECT extversion FROM pg_extension WHERE extname = 'exam_forensics'),
               forensics.exam_settings(e), $3, $4, $5, $6, $7,
               forensics.source_is_filtered(source_schema, source_table)
           FROM forensics.exams e WHERE exam_id = $1
           RETURNING run_id, row_security)",
        {exam.id, started_at, calibration_id, input.row_count,
         static_cast<std::int64_t>(responses.sitting_count()),
         static_cast<std::int64_t>(responses.item_count), input.digest},
        [&](const Row& row) {
          run.id = row.get<std::int64_t>(0);
          filtered = row.get<bool>(1);
        });
  if (filtered) {
    warn("row security applied to the exam's responses",
         "The run covers only the rows that the current role may see.");
  }
  run.base_id = run.id;
  run.sitting_ids = sitting_ids.empty() ? identify_sittings(exam.id, input.exam) : std::move(sitting_ids);
  store_quality(run, input.quality);
  return run;
}

void store_quality(const Run& run, const std::vector<QualityFinding>& findings) {
  run.table("quality_findings", findings.size())
      .column("problem", [&](std::size_t k) { return findings[k].problem; })
      .column("count", [&](std::size_t k) { return findings[k].count; })
      .column("example_sitting_id",
              [&](std::size_t k) {
                const std::optional<std::size_t> sitting = findings[k].example_sitting;
                return sitting ? std::optional(run.sitting_ids[*sitting]) : std::nullopt;
              })
      .column("example_item", [&](std::size_t k) { return unless_empty(findings[k].example_item); })
      .column("action", [&](std::size_t k) { return findings[k].action; })
      .insert();
}

void finish_run(const Run& run) {
  const std::vector<Parameter> keys{run.exam_id, run.id, run.base_id};
  query(R"(UPDATE forensics.run_log SET base_run_id = $3, finished_at = clock_timestamp()
           WHERE exam_id = $1 AND run_id = $2)",
        keys);
  query("UPDATE forensics.exams SET latest_run_id = $2, latest_base_run_id = $3 WHERE exam_id = $1", keys);
}

}  // namespace forensics::pg
