// The power of the item tests, for given test takers and for each item of a registered exam.
#include "core/common/checks.hpp"
#include "core/power/detection_plan.hpp"

#include "pg/bridge/function.hpp"
#include "pg/calibration/store.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {
namespace {

// Every function here has (delta, p_known, rt_level, level) as its third to sixth arguments.
Preknowledge preknowledge_arguments(const Call& call) {
  return {call.required<double>(2, "delta"), call.required<double>(3, "p_known")};
}

TestLevels level_arguments(const Call& call) {
  return {call.required<double>(4, "rt_level"), call.required<double>(5, "level")};
}

PowerStudy study_arguments(const Call& call) {
  const auto time_discrimination = call.argument<double>(1);
  check_positive("alpha", time_discrimination);
  return {time_discrimination, preknowledge_arguments(call), level_arguments(call)};
}

template <typename... Leading>
void add_curves(ResultSet& rows, const PowerCurves& power, const Leading&... leading) {
  for (std::int32_t gamma = 0; gamma < std::ssize(power.combined); ++gamma) {
    rows.add(leading..., gamma, power.combined[gamma], power.response[gamma], power.time[gamma]);
  }
}

}  // namespace

SQL_FUNCTION(item_compromise_power) {
  ResultSet rows(call);
  add_curves(rows, study_arguments(call).curves(call.argument<std::span<const double>>(0)));
  return ResultSet::done();
}

SQL_FUNCTION(item_compromise_power_quantiles) {
  const auto quantiles = call.argument<std::span<const double>>(6);
  const std::vector<PowerCurves> power =
      study_arguments(call).quantile_curves(call.argument<std::span<const double>>(0), quantiles,
                                            call.argument<std::int32_t>(7), call.argument<std::int64_t>(8));
  ResultSet rows(call);
  for (std::size_t q = 0; q < quantiles.size(); ++q) add_curves(rows, power[q], quantiles[q]);
  return ResultSet::done();
}

SQL_FUNCTION(item_compromise_plan) {
  const PlanOptions options{call.required<double>(1, "power"), call.required<std::int32_t>(6, "window_size"),
                            preknowledge_arguments(call), level_arguments(call)};
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const Exam exam = load_exam(registration).exam;
  const std::vector<UsersNeeded> plan =
      plan_detection(exam.responses, current_calibration(registration, exam), options);
  ResultSet rows(call);
  for (std::size_t item = 0; item < plan.size(); ++item) {
    rows.add(exam.item_names[item], plan[item].combined, plan[item].response, plan[item].time);
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
