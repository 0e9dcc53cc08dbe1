// Shapiro & Wilk's test of normality, by Royston's (1992, 1995) approximations.
#pragma once

#include <span>
#include <vector>

#include "core/common/distributions.hpp"

namespace forensics {

// For samples of one size.
class ShapiroWilk {
 public:
  explicit ShapiroWilk(std::size_t size);

  // W, of a sample in rising order. NaN if it is constant or has fewer than 3 values.
  double statistic(std::span<const double> sorted) const;
  // NaN above 5,000 values, where the approximation ends.
  double p_value(double w) const;

 private:
  std::size_t size_;
  std::vector<double> weights_;  // of the largest value, the next largest, and so on to the middle
};

}  // namespace forensics
