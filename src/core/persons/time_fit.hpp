// Whether one person's times follow the lognormal model at their speed: the chi-square of Sinharay (2018).
#pragma once

#include "core/calibration/speed.hpp"

namespace forensics {

// NaN with fewer than two times.
struct TimeChiSquare {
  double statistic = kNaN;  // on one degree of freedom fewer than there are times
  double log_p = kNaN;
};

inline TimeChiSquare time_chi_square(const TimePattern& times) {
  if (times.size() < 2) return {};
  const double statistic = times.squared_residuals();
  return {statistic, log_chi_square_upper_tail(statistic, times.size() - 1.0)};
}

}  // namespace forensics
