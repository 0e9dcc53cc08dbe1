// One sitting that is stored under two examinees' ids. No two people take the same time on every item.
#pragma once

#include "core/data/responses.hpp"

namespace forensics {

// The sittings with the same items, scores and times as an earlier one, in rising order.
std::vector<std::uint32_t> duplicate_sittings(const Responses& responses);

void clear_answers(std::size_t sitting, Responses& responses);

}  // namespace forensics
