// Argument checks. Each throws an invalid-argument Error that names the argument and its value.
#pragma once

#include <cmath>
#include <string_view>

namespace forensics {

[[noreturn]] void reject_argument(std::string_view name, std::string_view requirement, double value);

inline void check_finite(std::string_view name, double value) {
  if (!std::isfinite(value)) reject_argument(name, "finite", value);
}

inline void check_positive(std::string_view name, double value) {
  if (!(value > 0 && std::isfinite(value))) reject_argument(name, "positive and finite", value);
}

inline void check_probability(std::string_view name, double value) {
  if (!(value >= 0 && value <= 1)) reject_argument(name, "between 0 and 1", value);
}

// A significance level or error rate.
inline void check_level(std::string_view name, double value) {
  if (!(value > 0 && value < 1)) reject_argument(name, "strictly between 0 and 1", value);
}

void check_range(std::string_view name, double value, double lowest, double highest);

}  // namespace forensics
