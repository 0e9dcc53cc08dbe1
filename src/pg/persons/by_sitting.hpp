// What the functions that return a row for each of an exam's sittings have in common.
#pragma once

#include "core/common/interrupt.hpp"
#include "core/data/exam.hpp"

#include "pg/bridge/function.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {

// Returns a row for each sitting: its ids, then what `describe(sitting, emit)` emits.
template <typename Describe>
Datum by_sitting(const Call& call, const Exam& exam, Describe describe) {
  ResultSet rows(call);
  for (std::size_t sitting = 0; sitting < exam.responses.sitting_count(); ++sitting) {
    poll_interrupt();
    describe(sitting, [&](const auto&... columns) {
      rows.add(exam.examinee_name(sitting), unless_empty(exam.attempt_name(sitting)), columns...);
    });
  }
  return ResultSet::done();
}

// NULLs are passed over, and an id that the exam lacks is an error.
Mask mark_items(const Exam& exam, const std::vector<std::optional<std::string>>& names);

}  // namespace forensics::pg
