// The sitting x item map of conditional zRTs, in bands that put each leak's users against its items.
//
// Its size is bounded. A band with too many sittings shows an evenly spaced sample, since averaging them
// would make large bands look calmer than small ones. Too many items share columns, which keeps a sparse bank
// visible.
#pragma once

#include "core/analysis/analysis.hpp"
#include "core/report/item_reference.hpp"

namespace forensics {

inline constexpr char kBlankCell = '-';

struct HeatMap {
  struct Row {
    std::string band;
    std::size_t band_size = 0;  // in sittings, shown or not
    // One for each column: '3' within one SD of the reference, down to '0' for three SDs faster and up to '6'
    // for three slower. Without times, the scale runs from unexpectedly right to unexpectedly wrong.
    std::string cells;
  };

  bool timed = false;
  std::vector<Row> rows;
  std::vector<std::string> band_of_item;
  std::vector<std::size_t> column_of_item;
};

// The exam must have a response.
HeatMap heat_map(const Exam& exam, const Analysis& analysis, const std::vector<ItemReference>& references);

}  // namespace forensics
