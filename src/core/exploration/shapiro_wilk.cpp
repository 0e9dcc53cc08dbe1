#include "core/exploration/shapiro_wilk.hpp"

#include <array>
#include <boost/math/tools/rational.hpp>
#include <numbers>
#include <numeric>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr std::size_t kLargestTested = 5000;

// The constant comes first.
template <typename... Coefficients>
double polynomial(double x, Coefficients... coefficients) {
  return boost::math::tools::evaluate_polynomial(std::array{coefficients...}.data(), x,
                                                 sizeof...(coefficients));
}

double sum_of_squares(std::span<const double> values) {
  return std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
}

}  // namespace

ShapiroWilk::ShapiroWilk(std::size_t size) : size_(size), weights_(size / 2, std::numbers::sqrt2 / 2) {
  if (size <= 3) return;
  for (std::size_t k = 0; k < weights_.size(); ++k) {
    poll_interrupt(k);
    weights_[k] = -normal_quantile((k + 0.625) / (size + 0.25));
  }
  // The outermost one or two are corrected, and the rest scaled so that all the squares sum to 1.
  const double norm = std::sqrt(2 * sum_of_squares(weights_));
  const double u = 1 / std::sqrt(size);
  const std::size_t corrected = size > 5 ? 2 : 1;
  weights_[0] = polynomial(u, weights_[0] / norm, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056);
  if (corrected == 2) {
    weights_[1] = polynomial(u, weights_[1] / norm, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633);
  }
  const auto rest = std::span(weights_).subspan(corrected);
  const double scale =
      std::sqrt((0.5 - sum_of_squares(std::span(weights_).first(corrected))) / sum_of_squares(rest));
  for (double& weight : rest) weight *= scale;
}

double ShapiroWilk::statistic(std::span<const double> sorted) const {
  if (size_ < 3 || sorted.front() == sorted.back()) return kNaN;
  const double mean = std::reduce(sorted.begin(), sorted.end()) / size_;
  double scatter = 0;
  for (const double x : sorted) scatter += (x - mean) * (x - mean);
  double slope = 0;
  for (std::size_t k = 0; k < weights_.size(); ++k)
    slope += weights_[k] * (sorted[size_ - 1 - k] - sorted[k]);
  return std::min(slope * slope / scatter, 1.0);
}

double ShapiroWilk::p_value(double w) const {
  if (size_ > kLargestTested || std::isnan(w)) return kNaN;
  if (size_ == 3) return std::clamp(6 / std::numbers::pi * std::asin(std::sqrt(w)) - 2, 0.0, 1.0);
  const auto n = static_cast<double>(size_);
  if (size_ <= 11) {
    const double y = -std::log(polynomial(n, -2.273, 0.459) - std::log1p(-w));
    const double mean = polynomial(n, 0.5440, -0.39978, 0.025054, -6.714e-4);
    return normal_cdf((mean - y) / std::exp(polynomial(n, 1.3822, -0.77857, 0.062767, -0.0020322)));
  }
  const double mean = polynomial(std::log(n), -1.5861, -0.31082, -0.083751, 0.0038915);
  return normal_cdf((mean - std::log1p(-w)) /
                    std::exp(polynomial(std::log(n), -0.4803, -0.082676, 0.0030302)));
}

}  // namespace forensics
