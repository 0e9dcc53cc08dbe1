// Finds answers that say nothing of what a person knew. Two people who give such answers can look alike.
#pragma once

#include <span>
#include <vector>

#include "core/calibration/item_parameters.hpp"
#include "core/data/exam.hpp"

namespace forensics {

class GuessFinder {
 public:
  GuessFinder(const Exam& exam, std::span<const ItemParameters> items);

  // The sitting's very rapid answers, and its long runs of one option or one short pattern, where most of
  // them are wrong. Without options, items never reached may be scored 0, so the same goes for runs of one
  // score and for answers with no time. A response can be listed twice, and the list lasts until the next
  // call.
  const std::vector<std::uint32_t>& find(std::size_t sitting);

 private:
  void add_if_mostly_wrong(std::span<const std::uint32_t> responses);
  void add_by_times(std::size_t sitting);
  void put_in_order(std::size_t sitting);
  void add_repeats(std::size_t period, std::size_t fewest);

  const Responses& responses_;
  std::span<const ItemParameters> items_;
  std::vector<std::vector<std::uint32_t>> label_of_;  // by item and option; equal for equal names
  std::vector<std::uint32_t> order_;                  // the sitting's answers as presented
  std::vector<std::uint32_t> labels_;                 // of those
  std::vector<std::uint32_t> guesses_;
};

}  // namespace forensics
