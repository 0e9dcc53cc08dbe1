#include "core/groups/counts.hpp"

#include <boost/math/special_functions/beta.hpp>

#include "core/common/distributions.hpp"

namespace forensics {
namespace {

double log_choose(double n, double k) { return log_gamma(n + 1) - log_gamma(k + 1) - log_gamma(n - k + 1); }

// ln P(X >= k) for `drawn` balls from an urn, where k is past the mean so that the terms fall.
double log_falling_tail(double k, double drawn, double marked, double unmarked) {
  double sum = 1;
  double term = 1;
  for (int step = 0; term > 1e-17 * sum; ++step) {
    const double x = k + step;
    term *= (marked - x) * (drawn - x) / ((x + 1) * (unmarked - drawn + x + 1));
    sum += term;
  }
  return std::log(sum) + log_choose(marked, k) + log_choose(unmarked, drawn - k) -
         log_choose(marked + unmarked, drawn);
}

}  // namespace

double log_excess_tail(Share group, Share everyone) {
  const std::size_t others = everyone.size - everyone.count;
  if (group.count == 0 || group.size - group.count == others) return 0;
  if (group.rate() > everyone.rate()) {
    return std::min(0.0, log_falling_tail(group.count, group.size, everyone.count, others));
  }
  return std::log1p(
      -std::exp(log_falling_tail(group.size - group.count + 1, group.size, others, everyone.count)));
}

Interval rate_interval(Share share, double confidence) {
  const double tail = (1 - confidence) / 2;
  const double count = share.count;
  const double rest = share.size - share.count;
  return {count == 0 ? 0 : boost::math::ibeta_inv(count, rest + 1, tail),
          rest == 0 ? 1 : boost::math::ibetac_inv(count + 1, rest, tail)};
}

}  // namespace forensics
