// The score and time models' formulas, as SQL functions.
#include "core/calibration/item_parameters.hpp"
#include "core/common/checks.hpp"
#include "core/statistics/conditional_zrt.hpp"

#include "pg/bridge/function.hpp"

namespace forensics::pg {
namespace {

double checked(const Call& call, int index, std::string_view name, void (*check)(std::string_view, double)) {
  const auto value = call.argument<double>(index);
  check(name, value);
  return value;
}

}  // namespace

SQL_FUNCTION(p_correct) {
  return call.result(p_correct(checked(call, 0, "theta", check_finite), checked(call, 1, "a", check_finite),
                               checked(call, 2, "b", check_finite),
                               checked(call, 3, "c", check_probability)));
}

SQL_FUNCTION(rt_residual) {
  return call.result(
      time_residual(usable_log_time(call.argument<double>(0)), checked(call, 1, "tau", check_finite),
                    checked(call, 2, "alpha", check_positive), checked(call, 3, "beta", check_finite)));
}

}  // namespace forensics::pg
