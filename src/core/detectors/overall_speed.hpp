// Being fast on the whole test. Honest people are too, so this can never flag anyone.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/data/responses.hpp"

namespace forensics {

// `pace` is each sitting's mean log time beyond the usual. It is judged against the real spread of the
// reference or of everyone, whichever is kinder.
Evidence overall_speed(const std::vector<float>& pace, const Mask& is_reference);

}  // namespace forensics
