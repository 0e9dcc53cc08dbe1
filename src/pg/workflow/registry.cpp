#include "core/common/checks.hpp"
#include "core/common/error.hpp"
#include "core/data/cells.hpp"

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

TimeUnit time_unit(const std::optional<std::string>& name) {
  if (!name) return TimeUnit::kUndeclared;
  if (name == "seconds") return TimeUnit::kSeconds;
  if (name == "milliseconds") return TimeUnit::kMilliseconds;
  if (name == "minutes") return TimeUnit::kMinutes;
  if (name == "log seconds") return TimeUnit::kLogSeconds;
  throw Error(ErrorKind::kInvalidArgument, "unknown rt_unit", concat("It is ", quote(*name), "."),
              "Use 'seconds', 'milliseconds', 'minutes' or 'log seconds'.");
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
  layout.time_unit = time_unit(unit);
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

void check_scoring(const Layout& layout) {
  bool has_key = false;
  bool has_max_score = layout.max_score.has_value();
  check_positive("max_score", layout.max_score.value_or(1));
  for (const auto& [item, rule] : layout.item_rules) {
    check_positive("max_score", rule.max_score.value_or(1));
    has_key |= !rule.key.empty();
    has_max_score |= rule.max_score.has_value();
  }
  if (layout.has_score && has_key) {
    throw Error(ErrorKind::kInvalidArgument, "an exam cannot have both a score column and an answer key", {},
                "Pass score => NULL to score by the key, or leave answer_key out.");
  }
  if (!layout.has_score && !(layout.has_choice && has_key)) {
    throw Error(ErrorKind::kInvalidArgument, "an exam without a score column needs a choice column and a key",
                {}, R"(Pass choice, and answer_key => '{"item": "option", ...}'.)");
  }
  if (!layout.has_score && has_max_score) {
    throw Error(ErrorKind::kInvalidArgument, "partial credit needs a score column", {},
                "Name the column that holds the points as score.");
  }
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
  check_scoring(exam.layout);
  resolve_source(exam.source);
  return 0;
}

}  // namespace forensics::pg
