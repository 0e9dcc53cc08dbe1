#include "core/common/error.hpp"
#include "core/data/cells.hpp"
#include "core/data/exam_builder.hpp"

#include "pg/bridge/function.hpp"
#include "pg/source/source_reader.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {

LoadedExam load_exam(const Registration& exam) {
  LoadedExam loaded = read_source(exam.source, exam.layout);
  if (loaded.exam.responses.size() == 0) {
    throw Error(ErrorKind::kBadData, concat("exam ", quote(exam.name), " has no responses"),
                concat("Table ", quote(exam.source.table), " gave ", loaded.row_count, " rows."),
                "Load the responses first.");
  }
  return loaded;
}

// An emptied table has a digest too.
SQL_FUNCTION(input_digest) {
  const Registration exam = find_exam(call.argument<std::string>(0));
  return call.result(read_source(exam.source, exam.layout).digest);
}

SQL_FUNCTION(responses_as_read) {
  const Exam exam = load_exam(find_exam(call.argument<std::string>(0))).exam;
  const Responses& responses = exam.responses;
  const auto when = [](bool known, const auto& value) { return known ? to_datum(value()) : kNull; };
  ResultSet rows(call);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    const auto attempt = exam.attempt_name(s).empty() ? std::nullopt : std::optional(exam.attempt_name(s));
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      const std::uint32_t item = responses.item[r];
      std::optional<std::string_view> choice;
      if (!responses.choice.empty() && responses.choice[r] != kNoChoice) {
        choice = exam.option_names[item][responses.choice[r]];
      }
      rows.add(exam.examinee_name(s), attempt, exam.item_names[item],
               when(responses.answered(r), [&] { return std::int32_t{responses.score[r]}; }),
               when(!responses.points.empty(), [&] { return double{responses.points[r]}; }),
               std::exp(double{responses.log_time[r]}), choice,
               when(!responses.position.empty(), [&] { return responses.position[r] + 1; }));
    }
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
