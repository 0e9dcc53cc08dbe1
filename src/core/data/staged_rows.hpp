// Responses as they were read, and their sorting. They are kept by column, so that sorting needs room for
// only one more column, and each becomes the exam's own without a copy.
#pragma once

#include <cstdint>
#include <vector>

#include "core/data/scoring.hpp"

namespace forensics {

struct StagedRows {
  std::vector<std::uint32_t> sitting;  // emptied by sort
  std::vector<std::uint32_t> item;
  std::vector<Mark> mark;
  // Each of these is empty without its column.
  std::vector<float> seconds;
  std::vector<std::uint8_t> choice;
  std::vector<float> position;
  std::vector<double> visit;

  // Renumbers items, sorts by sitting, item and visit, and returns where each sitting's rows start.
  std::vector<std::uint32_t> sort(const std::vector<std::uint32_t>& sitting_rank,
                                  const std::vector<std::uint32_t>& item_rank);

  template <typename Action>
  void for_each_column(const Action& action) {
    const auto if_present = [&](auto&... column) { ((column.empty() ? void() : action(column)), ...); };
    if_present(item, mark, seconds, choice, position, visit);
  }
};

}  // namespace forensics
