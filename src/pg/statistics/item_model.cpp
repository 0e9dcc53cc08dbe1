// The score and time models' formulas, as SQL functions.
#include "core/calibration/item_parameters.hpp"
#include "core/common/checks.hpp"
#include "core/statistics/conditional_zrt.hpp"

#include "pg/bridge/function.hpp"

namespace forensics::pg {

SQL_FUNCTION(p_correct) {
  const auto ability = call.argument<double>(0);
  const auto discrimination = call.argument<double>(1);
  const auto difficulty = call.argument<double>(2);
  const auto guessing = call.argument<double>(3);
  check_finite("theta", ability);
  check_finite("a", discrimination);
  check_finite("b", difficulty);
  check_probability("c", guessing);
  return call.result(p_correct(ability, discrimination, difficulty, guessing));
}

SQL_FUNCTION(rt_residual) {
  const auto speed = call.argument<double>(1);
  const auto time_discrimination = call.argument<double>(2);
  const auto time_intensity = call.argument<double>(3);
  check_finite("tau", speed);
  check_positive("alpha", time_discrimination);
  check_finite("beta", time_intensity);
  return call.result(
      time_residual(usable_log_time(call.argument<double>(0)), speed, time_discrimination, time_intensity));
}

}  // namespace forensics::pg
