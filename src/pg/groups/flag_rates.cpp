// The share of sittings flagged, by any column of the response table.
#include <map>

#include "core/analysis/status_name.hpp"
#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/cells.hpp"
#include "core/groups/counts.hpp"

#include "pg/bridge/function.hpp"
#include "pg/workflow/load_exam.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

using SittingName = std::pair<std::string, std::string>;

struct Tally {
  std::int64_t sittings = 0;
  std::int64_t watched = 0;
  Share flagged;  // of those assessed
};

std::map<SittingName, std::string> latest_statuses(const Registration& exam) {
  std::map<SittingName, std::string> statuses;
  query(R"(SELECT examinee, coalesce(attempt, ''), status FROM forensics.examinee_results
           WHERE exam_id = $1 AND examinee IS NOT NULL)",
        {exam.id}, [&](const Row& row) {
          statuses[{row.get<std::string>(0), row.get<std::string>(1)}] = row.get<std::string>(2);
        });
  if (statuses.empty()) {
    throw Error(ErrorKind::kNotFound,
                concat("exam ", quote(exam.name), " has no results with examinees' ids"), {},
                "Run forensics.analyze_exam first. A grant under pseudonyms is not enough.");
  }
  return statuses;
}

}  // namespace

SQL_FUNCTION(flag_rates) {
  const auto column = call.required<std::string>(1, "by_column");
  const auto confidence = call.required<double>(2, "confidence");
  check_level("confidence", confidence);
  Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const std::map<SittingName, std::string> statuses = latest_statuses(registration);
  // The run's own reader gives the ids in the form in which they were stored.
  registration.source.groups = registration.layout.groups = {column};
  registration.source.groups_hint = "Pass one of them as by_column.";
  const Exam exam = load_exam(registration).exam;
  const Grouping& grouping = exam.groups.front();

  std::vector<Tally> tallies(grouping.names.size() + 1);  // the last is for NULL
  Tally everyone;
  for (std::size_t s = 0; s < grouping.of_sitting.size(); ++s) {
    poll_interrupt(s);
    const auto found = statuses.find({exam.examinee_name(s), std::string(exam.attempt_name(s))});
    if (found == statuses.end()) continue;
    const std::string& status = found->second;
    for (Tally* tally :
         {&tallies[std::min<std::size_t>(grouping.of_sitting[s], grouping.names.size())], &everyone}) {
      ++tally->sittings;
      tally->watched += status == status_name(Status::kWatch);
      tally->flagged.size += status != status_name(Status::kNotAssessable);
      tally->flagged.count += status == status_name(Status::kFlagged);
    }
  }

  ResultSet rows(call);
  for (std::size_t g = 0; g < tallies.size(); ++g) {
    poll_interrupt();
    const auto [sittings, watched, flagged] = tallies[g];
    if (sittings == 0) continue;
    const Share others{everyone.flagged.count - flagged.count, everyone.flagged.size - flagged.size};
    const auto [low, high] = flagged.size > 0 ? rate_interval(flagged, confidence) : Interval{kNaN, kNaN};
    rows.add(g < grouping.names.size() ? to_datum(grouping.names[g]) : kNull, sittings,
             static_cast<std::int64_t>(flagged.size), static_cast<std::int64_t>(flagged.count), watched,
             flagged.rate(), low, high, others.rate(),
             p_value_of(log_excess_tail(flagged, everyone.flagged)));
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
