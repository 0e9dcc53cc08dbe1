// Which sittings a source holds from some date on, with a digest of each and none of their responses.
#pragma once

#include "core/data/exam_builder.hpp"

namespace forensics {

inline constexpr double kDay = 86400;

struct RosterEntry {
  static constexpr int kMembers = 7;
  std::string examinee;
  std::string attempt;
  double taken_at = 0;  // NaN if unknown
  std::uint64_t digest = 0;
  bool is_reference = false;
  std::uint32_t answered = 0;
  std::uint32_t correct = 0;
};

struct Roster {
  static constexpr int kMembers = 4;
  std::vector<RosterEntry> sittings;  // in the order of an Exam's
  std::vector<std::string> items;     // likewise
  std::vector<QualityFinding> quality;
  std::int64_t row_count = 0;
};

// The sittings that are undated or began at `from` or later. Any others were read only for what a retaker
// saw.
std::vector<std::uint32_t> sittings_since(const Exam& exam, double from);

Roster roster_of(const LoadedExam& loaded, double from);

// The roster that one server would give. `numbers` receives, by part and entry, the place in it.
Roster merge_rosters(std::vector<Roster> parts, std::vector<std::vector<std::uint32_t>>& numbers);

// Adds to the count of a finding of its kind, if there is one.
void add_finding(const QualityFinding& finding, std::vector<QualityFinding>& findings);

// Sorts item names as an Exam does, and drops repeats.
void put_in_exam_order(std::vector<std::string>& items);

// The ids, dates and reference marks of these sittings, with no responses.
Exam exam_without_responses(const Roster& roster, const std::vector<std::uint32_t>& sittings);

// Their part of the exam's digest, which is a sum over its sittings.
std::uint64_t digest_of(const Roster& roster, const std::vector<std::uint32_t>& sittings);

}  // namespace forensics
