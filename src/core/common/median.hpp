// The median, the spread about it, and other quantiles.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/common/distributions.hpp"

namespace forensics {

// NaN if there are no values.
inline double median(std::vector<double> values) {
  if (values.empty()) return kNaN;
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return values.size() % 2 == 1 ? *middle : (*middle + *std::max_element(values.begin(), middle)) / 2;
}

// The median absolute deviation, scaled to estimate a normal distribution's SD.
inline double robust_sd(std::vector<double> values, double centre) {
  for (double& value : values) value = std::abs(value - centre);
  return 1.4826 * median(std::move(values));
}

// Interpolated, as by percentile_cont.
inline double quantile_of(std::span<const double> sorted, double quantile) {
  const double place = quantile * (sorted.size() - 1);
  const double below = std::floor(place);
  return std::lerp(sorted[below], sorted[std::ceil(place)], place - below);
}

}  // namespace forensics
