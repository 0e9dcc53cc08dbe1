// Estimates every item's score and time parameters from responses.
#pragma once

#include <cstdint>
#include <vector>

#include "core/calibration/item_parameters.hpp"
#include "core/data/responses.hpp"

namespace forensics {

enum class ScoreModel : std::uint8_t { kRasch, k2pl, k3pl };

struct CalibrationOptions {
  ScoreModel model = ScoreModel::k2pl;
  bool priors = true;
};

struct Calibration {
  CalibrationOptions options;
  std::vector<ItemParameters> items;
  // Ability and speed are centred on 0 among the sittings calibrated on.
  double ability_sd = 1;
  double speed_sd = kNaN;
  double log_likelihood = kNaN;  // marginal, of the scores
  int iterations = 0;
  bool converged = false;
};

// Uses the sittings marked in `sittings`, or all of them if it is empty.
Calibration calibrate(const Responses& responses, const Mask& sittings,
                      const CalibrationOptions& options = {});

}  // namespace forensics
