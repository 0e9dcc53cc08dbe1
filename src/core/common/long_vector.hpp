// Vectors with an element for every response. The first write to fresh memory is slow, up to seconds a
// gigabyte, so these write it in steps between which a cancel is noticed.
#pragma once

#include <algorithm>
#include <vector>

#include "core/common/interrupt.hpp"

namespace forensics {

// Calls append(vector, end), which must make the vector that long, until it has this size.
template <typename Value, typename Append>
std::vector<Value> build_in_steps(std::size_t size, Append append) {
  constexpr std::size_t kStepSize = 1 << 20;
  std::vector<Value> values;
  values.reserve(size);
  while (values.size() < size) {
    poll_interrupt();
    append(values, std::min(size, values.size() + kStepSize));
  }
  return values;
}

template <typename Value>
std::vector<Value> long_vector(std::size_t size, Value value = {}) {
  return build_in_steps<Value>(size, [&](auto& values, std::size_t end) { values.resize(end, value); });
}

template <typename Value>
std::vector<Value> long_copy(const std::vector<Value>& original) {
  return build_in_steps<Value>(original.size(), [&](auto& values, std::size_t end) {
    values.insert(values.end(), original.data() + values.size(), original.data() + end);
  });
}

}  // namespace forensics
