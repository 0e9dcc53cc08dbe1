#include "core/common/checks.hpp"
#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/choice.hpp"
#include "pg/bridge/function.hpp"
#include "pg/bridge/query.hpp"
#include "pg/workflow/registry.hpp"

namespace forensics::pg {
namespace {

// Reads a row's columns in order, each as the type of its destination.
template <typename... Fields>
void read_into(const Row& row, Fields&... fields) {
  int column = 0;
  ((fields = row.get<Fields>(column++)), ...);
}

void read_settings(const Row& row, Registration& exam) {
  SourceNames& source = exam.source;
  Layout& layout = exam.layout;
  std::optional<std::string> unit;
  std::string decimal_mark;
  read_into(row, exam.id, source.schema, source.table, source.examinee, source.item, source.score, source.rt,
            source.choice, source.taken_at, source.reference, source.groups, source.attempt, source.position,
            source.visit, unit, layout.missing_times, layout.omitted_codes, layout.not_reached_codes,
            layout.not_presented_codes, decimal_mark, source.time_zone, source.date_style, layout.max_score,
            layout.known_items, exam.item_fdr, exam.examinee_fdr, exam.cut_score);
  if (decimal_mark != "." && decimal_mark != ",") {
    throw Error(ErrorKind::kInvalidArgument, "decimal_mark must be '.' or ','",
                concat("It is ", quote(decimal_mark), "."));
  }
  layout.decimal_mark = decimal_mark[0];
  constexpr std::array<std::string_view, 4> kUnits{"seconds", "milliseconds", "minutes", "log seconds"};
  if (unit) layout.time_unit = choose<TimeUnit>("rt_unit", *unit, kUnits);
  layout.has_score = source.score.has_value();
  layout.has_time = source.rt.has_value();
  layout.has_choice = source.choice.has_value();
  layout.has_position = source.position.has_value();
  layout.has_visit = source.visit.has_value();
  layout.has_attempt = source.attempt.has_value();
  layout.has_reference = source.reference.has_value();
  layout.has_taken_at = source.taken_at.has_value();
  layout.groups = source.groups;
}

}  // namespace

Registration find_exam(const std::string& name) {
  Registration exam;
  exam.name = name;
  query(R"(SELECT exam_id, source_schema, source_table, examinee, item, score, rt,
                  choice, taken_at, reference, groups, attempt, item_position,
                  visit, rt_unit, rt_missing_codes, omitted_codes, not_reached_codes,
                  not_presented_codes, decimal_mark, time_zone, date_style, max_score,
                  known_items, item_fdr, examinee_fdr, cut_score
           FROM forensics.exams WHERE exam_id = (SELECT forensics.exam_id($1)))",
        {name}, [&](const Row& row) { read_settings(row, exam); });
  query("SELECT item, correct_options, max_score FROM forensics.item_rules WHERE exam_id = $1", {exam.id},
        [&](const Row& row) {
          std::string item;
          ItemRule rule;
          read_into(row, item, rule.key, rule.max_score);
          exam.layout.item_rules[std::string(trim(item))] = std::move(rule);
        });
  return exam;
}

Registration lock_exam(const std::string& name) {
  query("SELECT forensics.lock_exam($1)", {name});
  return find_exam(name);
}

SQL_FUNCTION(check_registration) {
  const Registration exam = find_exam(call.required<std::string>(0, "exam"));
  check_level("item_fdr", exam.item_fdr);
  check_level("examinee_fdr", exam.examinee_fdr);
  if (exam.cut_score) check_level("cut_score", *exam.cut_score);
  check_layout(exam.layout);
  resolve_source(exam.source);
  return 0;
}

}  // namespace forensics::pg
