// Empirical Bayes for reference cells too small to stand alone.
#pragma once

#include <span>
#include <vector>

#include "core/common/distributions.hpp"

namespace forensics {

// Toton & Maynes ask for this many in a cell.
inline constexpr double kFullCell = 30;

// What a time is compared with.
struct ReferenceCell {
  double count = 0;
  double centre = kNaN;
  double spread = kNaN;
};

// `cells` holds, item after item, the same number of cells for each; `items` holds each item's cells
// pooled. A cell under kFullCell is drawn towards its item, allowing for how such cells differ from their
// items across the exam, and the item towards the other items. Its spread then covers its centre's error too.
void shrink_small_cells(std::span<const ReferenceCell> items, std::span<ReferenceCell> cells);

}  // namespace forensics
