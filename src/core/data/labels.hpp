// The ids in one column, and their canonical order.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dictionary.hpp"

namespace forensics {

// Runs of digits compare as numbers, so "2" precedes "10" and "q2" precedes "q10". No collation is involved.
bool naturally_before(std::string_view a, std::string_view b);

struct SortedLabels {
  std::vector<std::string> names;   // in natural order
  std::vector<std::uint32_t> rank;  // by the number that Labels gave: its place in names
};

class Labels {
 public:
  // Numbered in order of first sight, once trimmed. Empty text is kAbsent.
  std::uint32_t number(std::string_view text);

  std::uint32_t size() const { return names_.size(); }
  std::string_view name(std::uint32_t number) const { return number == kAbsent ? "" : names_.text(number); }
  SortedLabels sorted() const;

 private:
  Dictionary names_;
};

// The inverse of a permutation.
std::vector<std::uint32_t> ranks_of(const std::vector<std::uint32_t>& order);

}  // namespace forensics
