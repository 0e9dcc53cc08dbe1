// Drasgow, Levine & Zickar's (1996) likelihood ratio for a sitting's scores u, given the compromised items:
//
//   LR = P(u | pre-knowledge) / P(u | regular),
//
// with ability integrated over the population on both sides. With pre-knowledge a compromised item is right
// with probability p_known whatever the ability, and the other items follow the model.
#pragma once

#include "core/calibration/calibration.hpp"

namespace forensics {

struct PreknowledgeRatio {
  std::int32_t answered = 0;  // of the compromised items that have parameters
  std::int32_t correct = 0;
  double log_ratio = kNaN;  // NaN if none was answered
};

// By sitting. `compromised` has an entry for each item.
std::vector<PreknowledgeRatio> preknowledge_ratios(const Responses& responses, const Calibration& calibration,
                                                   const Mask& compromised, double p_known);

}  // namespace forensics
