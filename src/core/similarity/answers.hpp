// An exam's answers, coded for comparison: 0 is right, and 1, 2, ... are an item's wrong options from the
// most popular down. Without options, every wrong answer is 1.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/calibration/item_parameters.hpp"
#include "core/data/exam.hpp"

namespace forensics {

inline constexpr std::uint8_t kRight = 0;
inline constexpr std::uint8_t kNotCompared = 255;
inline constexpr std::size_t kMostCodes = 8;  // rarer options are not compared

// For each item, the option that each code stands for. kNoChoice marks a code without one.
using OptionCoding = std::vector<std::vector<std::uint8_t>>;

OptionCoding code_options(const Responses& responses);

class Answers {
 public:
  // Guesses are left out.
  Answers(const Exam& exam, const OptionCoding& coding, std::span<const ItemParameters> items);

  const Exam& exam() const { return exam_; }
  const Responses& responses() const { return exam_.responses; }
  std::size_t sitting_count() const { return exam_.responses.sitting_count(); }
  bool has_options() const { return !exam_.responses.choice.empty(); }
  std::uint8_t code(std::size_t response) const { return codes_[response]; }
  std::span<const std::uint8_t> codes_of(std::size_t sitting) const {
    return {codes_.data() + responses().begin(sitting), codes_.data() + responses().end(sitting)};
  }
  std::uint32_t count(std::size_t sitting) const { return counts_[sitting]; }
  // Those with any answer to compare.
  std::vector<std::uint32_t> answering_sittings() const;

  // Calls visit(response, item, code) on each answer that is compared.
  template <typename Visit>
  void for_each(std::size_t sitting, Visit visit) const {
    const Responses& all = responses();
    for (std::uint32_t r = all.begin(sitting); r < all.end(sitting); ++r) {
      if (codes_[r] != kNotCompared) visit(r, all.item[r], codes_[r]);
    }
  }

  // Calls visit(first's response, second's response) on each item that both answered.
  template <typename Visit>
  void for_each_common(std::size_t first, std::size_t second, Visit visit) const {
    const Responses& all = responses();
    std::uint32_t b = all.begin(second);
    const std::uint32_t end = all.end(second);
    for_each(first, [&](std::uint32_t a, std::uint32_t item, std::uint8_t /*code*/) {
      while (b < end && all.item[b] < item) ++b;
      if (b < end && all.item[b] == item && codes_[b] != kNotCompared) visit(a, b);
    });
  }

 private:
  const Exam& exam_;
  std::vector<std::uint8_t> codes_;    // by response
  std::vector<std::uint32_t> counts_;  // by sitting
};

}  // namespace forensics
