// Finds the centres or schools that hold more evidence than chance allows. It reads the sittings' results and
// never changes them.
//
// For each line of evidence and each of a few levels, the count of a group's people at or below that p-value
// is set against all the groups of its size that could be drawn from everyone. That permutation test is exact
// at any size, and stays so if the sittings' own p-values are miscalibrated.
#pragma once

#include "core/analysis/decisions.hpp"
#include "core/data/exam.hpp"

namespace forensics {

inline constexpr std::size_t kFewestPeopleInGroup = 3;

struct GroupResult {
  std::size_t grouping = 0;  // an index into Exam::groups
  std::size_t group = 0;     // and into its names
  std::size_t sittings = 0;
  std::size_t flagged = 0;
  std::size_t watched = 0;
  std::size_t people_tested = 0;
  Verdict verdict;
};

// Every group of every column, decided together at this false discovery rate.
std::vector<GroupResult> test_groups(const Exam& exam, const std::vector<Evidence>& lines,
                                     const std::vector<Verdict>& sittings, double false_discovery_rate);

}  // namespace forensics
