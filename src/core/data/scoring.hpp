// Turns the values of a score column, or options and a key, into marks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/labels.hpp"
#include "core/data/layout.hpp"

namespace forensics {

// A cell's outcome, in one byte. Marks from kFirstOtherMark on stand for the other values seen.
using Mark = std::uint8_t;
inline constexpr Mark kZero = 0;
inline constexpr Mark kOne = 1;
inline constexpr Mark kOmitted = 2;
inline constexpr Mark kNotReached = 3;
inline constexpr Mark kNotPresented = 4;
inline constexpr Mark kFirstOtherMark = 5;

inline bool is_answer(Mark mark) { return mark <= kOne || mark >= kFirstOtherMark; }

// A choice: its label's number, or kAbsent and the kind of missing answer.
struct Option {
  std::uint32_t label = kAbsent;
  Mark missing = kOmitted;
};

class Scoring {
 public:
  explicit Scoring(const Layout& layout);

  // These three are meant to be called once for each distinct value.
  std::uint32_t item(std::string_view text);
  Mark mark(std::string_view text, char decimal_mark = '.');
  Option option(std::string_view text);

  // The option's mark under the key.
  Mark mark(std::uint32_t item, Option option) const;

  // Whether the item can earn this mark, and the error if not. `response` names the sitting and item.
  bool allows(std::uint32_t item, Mark mark) const {
    return mark < kFirstOtherMark ? mark != kOne || items_[item].max_score >= 1
                                  : items_[item].partial && points(mark) <= items_[item].max_score;
  }
  [[noreturn]] void reject(std::uint32_t item, Mark mark, const std::string& response) const;

  bool has_partial_credit() const;
  float points(Mark mark) const { return points_[mark]; }  // NaN unless it is an answer
  float max_score(std::uint32_t item) const { return items_[item].max_score; }
  const Labels& item_labels() const { return item_labels_; }
  const Labels& option_labels() const { return option_labels_; }

 private:
  struct Item {
    std::vector<std::uint32_t> key;
    float max_score = 1;
    bool partial = false;
  };

  std::optional<Mark> declared_missing(const std::string& code) const;
  void check_option_is_no_code(const std::string& code) const;

  const Layout& layout_;
  Labels item_labels_;
  Labels option_labels_;
  std::vector<Item> items_;
  std::vector<float> points_;           // by mark
  std::vector<std::string> spellings_;  // by mark
  bool saw_digit_ = false;
  bool saw_letter_n_ = false;
  std::optional<double> highest_key_;  // set if every key is one character, as in multiple choice
};

}  // namespace forensics
