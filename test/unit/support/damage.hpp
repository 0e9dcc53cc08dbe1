// Random damage to bytes, for the tests of parsers.
#pragma once

#include <string>

#include "core/common/random.hpp"

namespace forensics {

// Cuts the bytes short, or drops, adds or changes some.
inline std::string damage(std::string bytes, Random& random) {
  const std::size_t at = random.index(bytes.size());
  const auto byte = static_cast<char>(1 + random.index(255));
  switch (random.index(4)) {
    case 0:
      return bytes.erase(at);
    case 1:
      return bytes.erase(at, 1 + random.index(8));
    case 2:
      return bytes.insert(at, 1, byte);
    default:
      bytes[at] = static_cast<char>(bytes[at] ^ byte);
      return bytes;
  }
}

}  // namespace forensics
