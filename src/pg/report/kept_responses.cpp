// A sitting's packed responses: into the table, out of it, and from the source.
#include "core/analysis/analysis.hpp"
#include "core/report/packed_responses.hpp"

#include "pg/bridge/function.hpp"
#include "pg/bridge/scopes.hpp"
#include "pg/report/store_report.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {

void keep_responses(const Run& run, const Exam& exam, std::span<const std::size_t> sittings) {
  constexpr std::size_t kBytesAStatement = 1 << 19;
  if (sittings.empty()) return;
  query("INSERT INTO forensics.kept_items VALUES ($1, $2, $3, $4)",
        {run.exam_id, run.base_id, run.id, exam.item_names});
  Bytes bytes;
  for (auto next = sittings.begin(); next != sittings.end(); bytes.clear()) {
    std::vector<std::int64_t> ids;
    std::vector<std::int32_t> starts;
    std::vector<std::int32_t> lengths;
    for (; next != sittings.end() && bytes.size() < kBytesAStatement; ++next) {
      ids.push_back(run.sitting_ids[*next]);
      starts.push_back(static_cast<std::int32_t>(bytes.size()));
      append_packed(exam.responses, *next, bytes);
      lengths.push_back(static_cast<std::int32_t>(bytes.size()) - starts.back());
    }
    const ScratchMemory memory;
    query(R"(INSERT INTO forensics.kept_responses
             SELECT $1, $2, $3, unnest($4), substr($5, unnest($6) + 1, unnest($7)))",
          {run.exam_id, run.base_id, run.id, ids, bytes, starts, lengths});
  }
}

SQL_FUNCTION(unpack_responses) {
  const Responses responses = unpack_responses(call.argument<std::string>(0));
  ResultSet rows(call);
  for (std::size_t r = 0; r < responses.size(); ++r) {
    rows.add(static_cast<std::int32_t>(responses.item[r] + 1),
             responses.answered(r) ? std::optional(responses.score[r] == 1) : std::nullopt,
             double{responses.points[r]}, double{responses.log_time[r]});
  }
  return ResultSet::done();
}

SQL_FUNCTION(pack_responses) {
  const LoadedExam input = load_exam(find_exam(call.argument<std::string>(0)));
  const auto examinee = call.argument<std::string>(1);
  const auto attempt = call.argument<std::string>(2);
  const Exam& exam = input.exam;
  Bytes bytes;
  for (std::size_t s = 0; s < exam.responses.sitting_count(); ++s) {
    if (exam.examinee_name(s) == examinee && exam.attempt_name(s) == attempt)
      append_packed(exam.responses, s, bytes);
  }
  return call.record(input.digest, exam.item_names, bytes);
}

}  // namespace forensics::pg
