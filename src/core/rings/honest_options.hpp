// Learns the option model of honest examinees, and applies it. The two are apart, so that later sittings can
// be compared under a model that stays fixed.
#pragma once

#include "core/calibration/calibration.hpp"
#include "core/similarity/traits.hpp"

namespace forensics {

// From a sample of all sittings, so that a school missing from the reference is still known. A ring would
// become a factor and so explain itself; it is left out instead. With scores alone there are no factors.
OptionModel learn_option_model(const Answers& answers, OptionCoding coding,
                               std::span<const Traits> abilities);

// Each sitting's ability on the standard scale, as the first trait.
std::vector<Traits> abilities_as_traits(const Responses& responses, const Calibration& calibration);

FittedAnswers apply_option_model(const OptionModel& model, const Answers& answers,
                                 std::vector<Traits> abilities);

}  // namespace forensics
