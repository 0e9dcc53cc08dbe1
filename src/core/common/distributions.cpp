#include "core/common/distributions.hpp"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>
#include <numbers>

namespace forensics {
namespace {

namespace policies = boost::math::policies;

// A bad argument gives NaN rather than a message full of C++ signatures.
using Policy =
    policies::policy<policies::promote_double<false>, policies::domain_error<policies::ignore_error>,
                     policies::pole_error<policies::ignore_error>,
                     policies::overflow_error<policies::ignore_error>,
                     policies::evaluation_error<policies::ignore_error>>;

// Below this a probability is about to underflow, and its asymptotic series has long converged.
constexpr double kSmallestDirect = 1e-290;
constexpr double kLogSqrtTwoPi = 0.91893853320467274178;

// 1 + r(1) + r(1) r(2) + ..., for terms that fall quickly.
template <typename Ratio>
double series(Ratio ratio) {
  double sum = 1;
  double term = 1;
  for (int k = 1; k < 10000 && std::abs(term) > 1e-17 * sum; ++k) sum += term *= ratio(k);
  return sum;
}

}  // namespace

double normal_cdf(double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; }

double normal_quantile(double p) { return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * p, Policy()); }

double log_normal_upper_tail(double z) {
  if (z < 0) return std::log1p(-normal_cdf(z));
  const double direct = normal_cdf(-z);
  if (direct > kSmallestDirect) return std::log(direct);
  return -z * z / 2 - std::log(z) - kLogSqrtTwoPi +
         std::log(series([z](int k) { return (1 - 2 * k) / (z * z); }));
}

double normal_score_of_log_tail(double log_p) {
  if (log_p > -std::numbers::ln2) return normal_quantile(-std::expm1(log_p));
  if (log_p > std::log(kSmallestDirect) || std::isinf(log_p)) return -normal_quantile(std::exp(log_p));
  double z = std::sqrt(-2 * log_p);
  for (int step = 0; step < 5; ++step) z += (log_normal_upper_tail(z) - log_p) / (z + 1 / z);
  return z;
}

double log_student_upper_tail(double t, double degrees_of_freedom) {
  const boost::math::students_t_distribution<double, Policy> student(degrees_of_freedom);
  const double direct = cdf(complement(student, t));
  if (direct > kSmallestDirect) return std::log(direct);
  // Half the incomplete beta function I_x(a, 1/2), by its hypergeometric series.
  const double a = degrees_of_freedom / 2;
  const double x = degrees_of_freedom / (degrees_of_freedom + t * t);
  const double log_beta = log_gamma(a) + log_gamma(0.5) - log_gamma(a + 0.5);
  return a * std::log(x) + std::log1p(-x) / 2 - std::log(2 * a) - log_beta +
         std::log(series([a, x](int k) { return x * (a + k - 0.5) / (a + k); }));
}

double log_chi_square_upper_tail(double x, double degrees_of_freedom) {
  if (x <= 0) return 0;
  const double a = degrees_of_freedom / 2;
  const double half = x / 2;
  const double direct = boost::math::gamma_q(a, half, Policy());
  if (direct > kSmallestDirect) return std::log(direct);
  return (a - 1) * std::log(half) - half - log_gamma(a) +
         std::log(series([a, half](int k) { return (a - k) / half; }));
}

double log_gamma(double x) { return boost::math::lgamma(x, Policy()); }

}  // namespace forensics
