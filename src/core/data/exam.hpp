// Everything that an analysis may know about an exam. Sittings and items are numbered in the order of
// their ids, so nothing depends on the order of the source's rows.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/responses.hpp"

namespace forensics {

inline constexpr std::uint32_t kNoGroup = std::numeric_limits<std::uint32_t>::max();

// One of the columns named in `groups`.
struct Grouping {
  std::string column;
  std::vector<std::string> names;
  std::vector<std::uint32_t> of_sitting;  // an index into names, or kNoGroup
};

struct Exam {
  Responses responses;

  // By sitting. One examinee's sittings are adjacent, the earliest attempt first.
  std::vector<std::uint32_t> examinee;
  Mask is_reference;             // all 0 when there is no reference
  std::vector<double> taken_at;  // earliest time in Unix seconds, NaN if unknown; empty without the column
  std::vector<Grouping> groups;

  // Ids as text, for messages and results.
  std::vector<std::string> examinee_names;             // by examinee
  std::vector<std::string> attempt_names;              // by sitting; empty without the column
  std::vector<std::string> item_names;                 // by item
  std::vector<std::vector<std::string>> option_names;  // by item, then option; empty without options

  std::vector<float> max_scores;  // by item; empty without partial credit

  const std::string& examinee_name(std::size_t sitting) const { return examinee_names[examinee[sitting]]; }
  std::string_view attempt_name(std::size_t sitting) const {
    return attempt_names.empty() ? std::string_view() : attempt_names[sitting];
  }
};

// An exam that is all reference has nothing to set against it.
inline bool has_reference(const Exam& exam) {
  const auto count = std::ranges::count(exam.is_reference, 1);
  return count > 0 && count < std::ssize(exam.is_reference);
}

}  // namespace forensics
