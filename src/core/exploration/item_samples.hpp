// Each item's values, for the tests that compare distributions.
#pragma once

#include <span>
#include <vector>

#include "core/data/responses.hpp"

namespace forensics {

// By item, in rising order and without NaN: the values of the sittings whose mark in `group` is `member`.
std::vector<std::vector<float>> item_samples(const Responses& responses, std::span<const float> values,
                                             const Mask& group, bool member);

}  // namespace forensics
