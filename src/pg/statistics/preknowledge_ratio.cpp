// Drasgow, Levine & Zickar's likelihood ratio for every sitting of a registered exam.
#include "core/statistics/preknowledge_ratio.hpp"

#include <algorithm>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"
#include "core/data/labels.hpp"

#include "pg/bridge/function.hpp"
#include "pg/calibration/store.hpp"
#include "pg/workflow/load_exam.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {
namespace {

std::vector<std::string> flagged_items(const Registration& exam) {
  std::vector<std::string> flagged;
  bool is_analysed = false;
  query("SELECT item, status = 'flagged' FROM forensics.item_results WHERE exam_id = $1", {exam.id},
        [&](const Row& row) {
          is_analysed = true;
          if (row.get<bool>(1)) flagged.push_back(row.get<std::string>(0));
        });
  if (!is_analysed) {
    throw Error(ErrorKind::kNotFound, concat("exam ", quote(exam.name), " has not been analysed"), {},
                "Run analyze_exam, or name the compromised items in the argument items.");
  }
  return flagged;
}

Mask item_mask(const Exam& exam, const std::vector<std::string>& names) {
  Mask named(exam.item_names.size());
  for (const std::string& name : names) {
    const auto found = std::ranges::lower_bound(exam.item_names, trim(name), naturally_before);
    if (found == exam.item_names.end() || *found != trim(name)) {
      throw Error(ErrorKind::kNotFound, concat("the exam's responses have no item ", quote(name)), {},
                  "Spell items as the item column does. If the table has changed, run analyze_exam again.");
    }
    named[found - exam.item_names.begin()] = 1;
  }
  return named;
}

}  // namespace

SQL_FUNCTION(preknowledge_likelihood_ratio) {
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const auto items =
      call.is_null(1) ? flagged_items(registration) : call.argument<std::vector<std::string>>(1);
  const auto p_known = call.required<double>(2, "p_known");
  const Exam exam = load_exam(registration).exam;
  const Mask compromised = item_mask(exam, items);
  const std::vector<PreknowledgeRatio> ratios =
      preknowledge_ratios(exam.responses, current_calibration(registration, exam), compromised, p_known);
  ResultSet rows(call);
  for (std::size_t sitting = 0; sitting < ratios.size(); ++sitting) {
    const auto [answered, correct, log_ratio] = ratios[sitting];
    rows.add(exam.examinee_name(sitting), unless_empty(exam.attempt_name(sitting)), answered, correct,
             log_ratio);
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
