// Gathers an exam's sittings, and what the rows say about each.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/data/exam.hpp"
#include "core/data/labels.hpp"
#include "core/data/layout.hpp"

namespace forensics {

class SittingIndex {
 public:
  explicit SittingIndex(const Layout& layout);

  Labels& examinees() { return examinees_; }
  Labels& attempts() { return attempts_; }
  Labels& group(std::size_t column) { return groups_[column].labels; }

  // Takes the numbers that the labels gave. The attempt may be kAbsent.
  std::uint32_t sitting(std::uint32_t examinee, std::uint32_t attempt) {
    const std::uint32_t number =
        layout_.has_attempt ? pairs_.number(std::uint64_t{examinee} << 32 | attempt) : examinee;
    if (number >= count_) add(examinee, attempt);
    return number;
  }

  // A sitting's rows must agree on these two, though some may be silent.
  void set_reference(std::uint32_t sitting, bool is_reference) {
    if (!settle(is_reference_[sitting], is_reference)) reject_reference(sitting);
  }
  void set_group(std::uint32_t sitting, std::size_t column, std::uint32_t label) {
    if (label != kAbsent && !settle(groups_[column].of_sitting[sitting], label)) {
      reject_group(sitting, column, label);
    }
  }

  // The earliest counts.
  void set_taken_at(std::uint32_t sitting, double unix_seconds) {
    double& earliest = taken_at_[sitting];
    if (std::isfinite(unix_seconds) && !(earliest <= unix_seconds)) earliest = unix_seconds;
  }

  std::string describe(std::uint32_t sitting) const;

  // Fills in the exam's sittings, in canonical order, and returns each one's place in it.
  std::vector<std::uint32_t> finish(Exam& exam) const;

 private:
  struct Group {
    Labels labels;
    std::vector<std::uint32_t> of_sitting;
  };

  static bool settle(std::uint32_t& known, std::uint32_t value) {
    if (known == kAbsent) known = value;
    return known == value;
  }

  void add(std::uint32_t examinee, std::uint32_t attempt);
  std::vector<std::uint32_t> canonical_order(const std::vector<std::uint32_t>& examinee_rank) const;
  [[noreturn]] void reject_reference(std::uint32_t sitting) const;
  [[noreturn]] void reject_group(std::uint32_t sitting, std::size_t column, std::uint32_t label) const;

  const Layout& layout_;
  Labels examinees_;
  Labels attempts_;
  Dictionary pairs_;
  std::uint32_t count_ = 0;
  std::vector<std::uint32_t> examinee_;
  std::vector<std::uint32_t> attempt_;
  std::vector<std::uint32_t> is_reference_;
  std::vector<double> taken_at_;
  std::vector<Group> groups_;
};

}  // namespace forensics
