// Response times: their units, and the check that a column holds what it was taken to hold.
#pragma once

#include <cmath>
#include <span>

#include "core/data/layout.hpp"

namespace forensics {

// NaN if the value is a declared code for a missing time.
inline double to_seconds(double value, const Layout& layout) {
  for (const double code : layout.missing_times) {
    if (value == code) return NAN;
  }
  switch (layout.time_unit) {
    case TimeUnit::kMilliseconds:
      return value / 1000;
    case TimeUnit::kMinutes:
      return value * 60;
    case TimeUnit::kLogSeconds:
      return std::exp(value);
    default:
      return value;
  }
}

// Throws if the times look like logarithms or another unit. A declared unit is doubted only if it makes
// them absurd.
void check_time_scale(std::span<const float> seconds, bool unit_is_declared);

}  // namespace forensics
