// How each item goes for the people with whom a report compares a sitting.
#pragma once

#include <array>

#include "core/analysis/decisions.hpp"
#include "core/data/exam.hpp"
#include "core/statistics/conditional_zrt.hpp"

namespace forensics {

struct ItemReference {
  bool from_reference = false;
  std::size_t answers = 0;
  std::size_t correct = 0;
  std::array<CellMoments, 2> log_times;  // by score
};

// By item: from the reference where that covers the item, and otherwise from everyone. Flagged and watched
// sittings never count.
std::vector<ItemReference> item_references(const Exam& exam, const std::vector<Verdict>& sittings);

}  // namespace forensics
