// How one sitting agrees with a key.
#pragma once

#include <cstdint>

#include "core/common/distributions.hpp"

namespace forensics {

struct KeyScore {
  double answer_z = kNaN;     // NaN where the key says nothing of its items
  double time_z = kNaN;       // the likeness of its time profile to the members'
  double log_p = kNaN;        // of both, for this one key
  std::uint32_t entries = 0;  // on items that it answered
  std::uint32_t matches = 0;
  std::uint32_t wrong_entries = 0;
  std::uint32_t wrong_matches = 0;
};

}  // namespace forensics
