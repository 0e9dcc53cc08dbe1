// Reads a text argument that names one of a few choices.
#pragma once

#include <algorithm>
#include <cctype>
#include <span>
#include <string>
#include <string_view>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

namespace forensics::pg {

// `names` are in lower case, in the enumeration's order. The value may be in any case.
template <typename Enum>
Enum choose(std::string_view argument, std::string_view value, std::span<const std::string_view> names) {
  const auto same_letter = [](unsigned char given, char known) { return std::tolower(given) == known; };
  std::string known;
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (std::ranges::equal(value, names[k], same_letter)) return static_cast<Enum>(k);
    if (k > 0) known += k + 1 == names.size() ? " or " : ", ";
    known += concat("'", names[k], "'");
  }
  throw Error(ErrorKind::kInvalidArgument, concat("unknown ", argument), concat("It is ", quote(value), "."),
              concat("Use ", known, "."));
}

}  // namespace forensics::pg
