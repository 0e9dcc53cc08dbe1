// The median, and the spread about it.
#pragma once

#include <algorithm>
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

}  // namespace forensics
