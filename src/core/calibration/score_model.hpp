// Marginal maximum likelihood for the Rasch, 2PL and 3PL models.
#pragma once

#include <span>

#include "core/calibration/calibration.hpp"
#include "core/calibration/fixed_point.hpp"

namespace forensics {

// Fits the model of `given.options` to these sittings. Items that have score parameters in `given` keep
// them, and so set the scale; the others are estimated if anyone answered them. The result describes these
// sittings: their mean and spread of ability, and their likelihood.
Calibration fit_score_model(const Responses& responses, std::span<const std::uint32_t> sittings,
                            Calibration given, Effort effort = {});

}  // namespace forensics
