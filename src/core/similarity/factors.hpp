// Finds something that honest answers share and the model lacks: the first principal component of the option
// residuals, if it stands clear of that of the same residuals with random signs (parallel analysis).
#pragma once

#include "core/similarity/traits.hpp"

namespace forensics {

// Its score for each of `sittings`, with unit variance; empty if there is none.
std::vector<float> find_factor(const FittedAnswers& fitted, std::span<const std::uint32_t> sittings);

}  // namespace forensics
