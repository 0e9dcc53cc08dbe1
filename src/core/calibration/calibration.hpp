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
  // The population calibrated on. Its means are 0 unless a bank's parameters set the scale.
  double ability_mean = 0;
  double ability_sd = 1;
  double speed_mean = 0;
  double speed_sd = kNaN;
  double log_likelihood = kNaN;  // marginal, of the scores
  int iterations = 0;
  bool converged = false;
};

// An item with fewer answers (or times) than this among the chosen sittings is barely covered: its
// proportion correct has a standard error above 0.1.
inline constexpr std::uint32_t kCoveredCount = 20;

// Uses the sittings marked in `sittings`, or all of them if it marks fewer than kCoveredCount. Items that
// they barely cover are then estimated from everyone who met them, on the scale that the other items set.
//
// `held` is empty or has an entry for each item. Its score and time parameters are kept, and set the scale.
Calibration calibrate(const Responses& responses, const Mask& sittings,
                      const CalibrationOptions& options = {}, const std::vector<ItemParameters>& held = {});

// The numbers of the sittings that `calibrate` would use.
std::vector<std::uint32_t> chosen_sittings(const Responses& responses, const Mask& sittings);

}  // namespace forensics
