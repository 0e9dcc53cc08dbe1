// A status as the result tables spell it.
#pragma once

#include <array>
#include <string_view>

#include "core/analysis/decisions.hpp"

namespace forensics {

inline std::string_view status_name(Status status) {
  constexpr std::array<std::string_view, 4> kNames{"clear", "watch", "flagged", "not_assessable"};
  return kNames[static_cast<std::size_t>(status)];
}

}  // namespace forensics
