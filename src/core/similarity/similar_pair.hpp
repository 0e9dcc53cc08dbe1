// Two sittings whose answers are more alike than chance allows.
#pragma once

#include <cstdint>

#include "core/common/distributions.hpp"

namespace forensics {

struct SimilarPair {
  std::uint32_t first = 0;  // the lower sitting
  std::uint32_t second = 0;
  std::uint32_t common_items = 0;
  std::uint32_t same_right = 0;
  std::uint32_t same_wrong = 0;
  double expected_matches = kNaN;
  double omega = kNaN;
  double gbt_log_p = kNaN;
  double m4_p_value = kNaN;   // only in the list of pairs, and on long tests only for the closest
  double time_log_p = kNaN;   // of the correlation of their time profiles
  double log_p = 0;           // of answers and times together, not corrected for the number of pairs
  double schooled_log_p = 0;  // the same, supposing that the two were schooled alike
};

}  // namespace forensics
