// The time model's inner loops: each response has a small matrix, 64 floats, somewhere in a table.
#pragma once

#include <span>

namespace forensics {

inline constexpr std::size_t kRowSize = 64;

void add_rows(std::span<const float* const> rows, float* total);
void add_to_rows(const float* value, std::span<float* const> rows);
// One product for each row.
void dot_rows(std::span<const float* const> rows, const float* other, float* products);

}  // namespace forensics
