// The standard distributions. Boost.Math stays behind this header, since it is slow to compile.
// The log_ forms stay accurate where the probability itself underflows.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace forensics {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

// log(exp(a) + exp(b))
inline double log_add(double a, double b) {
  const double larger = std::max(a, b);
  return std::isinf(larger) ? larger : larger + std::log1p(std::exp(std::min(a, b) - larger));
}

double normal_cdf(double z);
double normal_quantile(double p);
double log_normal_upper_tail(double z);
// The z whose upper tail has this logarithm.
double normal_score_of_log_tail(double log_p);

double log_student_upper_tail(double t, double degrees_of_freedom);
double log_chi_square_upper_tail(double x, double degrees_of_freedom);
double log_gamma(double x);

}  // namespace forensics
