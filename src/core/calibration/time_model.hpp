// Marginal maximum likelihood for the lognormal time model: log time = beta - speed + error / alpha, with
// normal speed and error.
#pragma once

#include <span>

#include "core/calibration/calibration.hpp"

namespace forensics {

// As fit_score_model, for time parameters and the population's speed. An item whose times are all one
// value holds a placeholder, and gets no parameters.
Calibration fit_time_model(const Responses& responses, std::span<const std::uint32_t> sittings,
                           Calibration given);

}  // namespace forensics
