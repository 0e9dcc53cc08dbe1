// Estimates ability from scores, with the items' parameters taken as known.
#pragma once

#include "core/calibration/answer_pattern.hpp"
#include "core/calibration/calibration.hpp"
#include "core/calibration/estimate.hpp"

namespace forensics {

enum class AbilityMethod : std::uint8_t {
  kEap,  // the posterior's mean and SD
  kMap,  // its mode, which is several times cheaper
  kMl,   // held within 4 units of the population's mean, since a perfect score has no maximum
  kWle,  // Warm's (1989) weighted likelihood
};

// A normal population. An SD above 1 also widens the unit of the bounds on ML and WLE.
struct Population {
  double mean = 0;
  double sd = 1;
};

inline Population population_of(const Calibration& calibration) {
  return {calibration.ability_mean, calibration.ability_sd};
}

// NaN without an answer.
Estimate estimate_ability(const AnswerPattern& answers, AbilityMethod method, Population population = {});

// Every sitting's, on the items marked in `use`, or on all if it is empty.
std::vector<Estimate> estimate_abilities(const Responses& responses, const Calibration& calibration,
                                         AbilityMethod method, const Mask& use = {});

}  // namespace forensics
