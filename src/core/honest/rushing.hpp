// Finds the sittings that ran out of time or of effort.
#pragma once

#include "core/calibration/calibration.hpp"

namespace forensics {

// Sets aside an ending, of up to half a sitting, that is plainly quicker or plainly worse than the rest.
// Quick endings stay if, taken together, they are answered better than the rest: they may be a leak.
void set_aside_rushed_endings(const std::vector<std::uint16_t>& position, const Calibration& calibration,
                              Responses& responses);

}  // namespace forensics
