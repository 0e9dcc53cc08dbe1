// Columns of floats that a kernel can read in whole vectors.
#pragma once

#include <cstddef>
#include <vector>

namespace forensics {

inline constexpr std::size_t kWidestVector = 16;

using FloatColumn = std::vector<float>;

inline std::size_t padded(std::size_t size) {
  return (size + kWidestVector - 1) / kWidestVector * kWidestVector;
}

}  // namespace forensics
