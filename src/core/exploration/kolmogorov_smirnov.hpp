// The two-sample Kolmogorov-Smirnov test. Its p-values are exact, given the ties, while the product of the
// sizes is under 10,000, and asymptotic from there on.
#pragma once

#include <span>

#include "core/common/distributions.hpp"

namespace forensics {

struct SmirnovTest {
  double statistic = kNaN;
  double p_value = kNaN;
};

struct KolmogorovSmirnov {
  SmirnovTest two_sided;
  SmirnovTest lower;  // that the sample's values are lower than the reference's
};

// Both in rising order. NaN if either is empty.
KolmogorovSmirnov kolmogorov_smirnov(std::span<const float> sample, std::span<const float> reference);

}  // namespace forensics
