// Too little data is never "clear".
#pragma once

#include <vector>

#include "core/data/responses.hpp"

namespace forensics {

// With fewer, even a run of perfect, instant answers could not reach a flag.
inline constexpr int kFewestAnswersInSitting = 5;
inline constexpr int kFewestAnswersToItem = 10;

// By row, why it cannot be assessed, or nullptr.
struct Obstacles {
  std::vector<const char*> sittings;
  std::vector<const char*> items;
};

// `usable` is `all` with some responses set aside.
Obstacles find_obstacles(const Responses& all, const Responses& usable);

}  // namespace forensics
