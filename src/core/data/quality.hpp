// The flaws that reading an exam found and worked around.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace forensics {

enum class Flaw : std::uint8_t {
  kEmptyRow,
  kOmitted,
  kNotReached,
  kNotPresented,
  kRepeatedVisit,
  kMissingTime,
  kZeroTime,
  kNegativeTime,
  kInfiniteTime,
  kMissingChoice,
  kMissingPosition,
  kMissingDate,
  kNoAnswers,
  kDuplicateSitting,
  kConstantItem,
  kFreeResponseItem,
  kUnknownItem,
  kEmptyReference,
};

// The example is a sitting's number, not its ids, so that stored findings identify no one.
struct QualityFinding {
  std::string problem;
  std::string action;
  std::int64_t count = 0;
  std::optional<std::size_t> example_sitting;
  std::string example_item;       // may be empty
  bool needs_whole_exam = false;  // a part of the exam may have this flaw without the exam having it
};

class QualityLog {
 public:
  // The first case noted is the example.
  void note(Flaw flaw, std::optional<std::size_t> sitting = std::nullopt, std::string_view item = {}) {
    QualityFinding& finding = findings_[static_cast<std::size_t>(flaw)];
    if (finding.count++ > 0) return;
    finding.example_sitting = sitting;
    finding.example_item = item;
  }

  std::vector<QualityFinding> findings() const;

 private:
  std::array<QualityFinding, static_cast<std::size_t>(Flaw::kEmptyReference) + 1> findings_;
};

// How messages name a sitting: examinee "17", attempt "2".
std::string describe_sitting(std::string_view examinee, std::string_view attempt);
std::string describe_item(std::string_view item);

}  // namespace forensics
