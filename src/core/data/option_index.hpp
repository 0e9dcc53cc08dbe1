// Numbers each item's options, so that a choice takes one byte.
#pragma once

#include "core/data/exam.hpp"
#include "core/data/labels.hpp"
#include "core/data/quality.hpp"

namespace forensics {

class OptionIndex {
 public:
  // In order of first sight within the item. Both arguments are numbers that Labels gave.
  std::uint8_t number(std::uint32_t item, std::uint32_t label) {
    if (label == kAbsent) return kNoChoice;
    const std::uint32_t pair = pairs_.find(std::uint64_t{item} << 32 | label);
    return pair == kAbsent ? add(item, label) : numbers_[pair];
  }

  // Renumbers the exam's choices in the order of their names, and fills in those names.
  void finish(const Labels& options, const std::vector<std::uint32_t>& item_rank, Exam& exam,
              QualityLog& quality) const;

 private:
  std::uint8_t add(std::uint32_t item, std::uint32_t label);

  Dictionary pairs_;
  std::vector<std::uint8_t> numbers_;               // by pair
  std::vector<std::vector<std::uint32_t>> labels_;  // by item, then number
};

}  // namespace forensics
