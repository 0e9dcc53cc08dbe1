// The counts that the test of one item against a baseline needs. They add up over days and servers.
#pragma once

#include <array>
#include <cstdint>

#include "core/detectors/item_spread.hpp"

namespace forensics {

// One sample's responses to one item.
struct ShiftTable {
  // Responses are compared only with others that had about the same chance of being right, so that a
  // stronger cohort is no shift.
  static constexpr int kStrata = 8;
  // Standardised times fall into bins of half an SD, from -4 to 1 and above.
  static constexpr int kTimeBins = 11;
  static constexpr int kUntimed = kTimeBins;
  static constexpr int kBins = kTimeBins + 1;
  using Stratum = std::array<std::array<float, kBins>, 2>;  // by score and bin

  // `p` is the chance of a right answer and `z` the standardised time. Without `p` it does nothing.
  void add(float p, std::int8_t score, float z) {
    if (std::isnan(p)) return;
    const int bin =
        std::isnan(z) ? kUntimed : static_cast<int>(std::clamp(2 * (z + 4.5F), 0.0F, kTimeBins - 1.0F));
    strata[static_cast<int>(p * kStrata)][score][bin] += 1;
  }
  void add(const ShiftTable& other, float weight = 1);

  std::array<Stratum, kStrata> strata{};
};

ItemScore shift_of(const ShiftTable& monitored, const ShiftTable& baseline);

}  // namespace forensics
