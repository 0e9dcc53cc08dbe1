// What a ring's members say of each item: whether they were right, agreed on a wrong option, or were fast,
// beyond what their own work explains.
#pragma once

#include "core/rings/growth.hpp"

namespace forensics {

// Log p-values by item; NaN where fewer than two members answered.
std::vector<double> ring_item_log_p(const FittedAnswers& fitted, std::span<const ItemParameters> items,
                                    const Group& ring);

}  // namespace forensics
