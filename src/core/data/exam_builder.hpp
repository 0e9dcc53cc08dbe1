// Builds an exam from rows in any order.
//
// The caller turns each distinct value into a number once, through sittings() and scoring(), and then adds
// rows of numbers.
#pragma once

#include "core/data/exam.hpp"
#include "core/data/option_index.hpp"
#include "core/data/quality.hpp"
#include "core/data/sitting_index.hpp"
#include "core/data/staged_rows.hpp"

namespace forensics {

struct LoadedExam {
  Exam exam;
  Mask known_items;  // by item; empty unless some were declared
  std::vector<QualityFinding> quality;
  std::vector<std::uint64_t> sitting_digests;
  std::string digest;
  std::int64_t row_count = 0;  // of the source
};

struct RawResponse {
  std::uint32_t sitting = kAbsent;
  std::uint32_t item = kAbsent;
  Mark mark = kOmitted;
  Option option;
  double seconds = NAN;
  double position = NAN;
  double visit = NAN;

  // No answer, no code for one, and no time spent.
  bool is_empty() const {
    return mark == kOmitted && option.label == kAbsent && option.missing == kOmitted && !(seconds > 0);
  }
};

class ExamBuilder {
 public:
  // The layout must outlive the builder. Without a hint of the number of rows, it only copies more.
  explicit ExamBuilder(const Layout& layout, std::size_t expected_rows = 0);

  SittingIndex& sittings() { return sittings_; }
  Scoring& scoring() { return scoring_; }

  [[gnu::always_inline]] void add(const RawResponse& response) {
    if (response.sitting == kAbsent || response.item == kAbsent) return skip(response);
    const Mark mark = layout_.has_score ? response.mark : scoring_.mark(response.item, response.option);
    if (!scoring_.allows(response.item, mark) || rows_.item.size() == kMostResponses) reject(response);
    rows_.sitting.push_back(response.sitting);
    rows_.item.push_back(response.item);
    // Where the score is blank, the choice may say why.
    rows_.mark.push_back(mark == kOmitted ? response.option.missing : mark);
    if (layout_.has_time) rows_.seconds.push_back(static_cast<float>(response.seconds));
    if (layout_.has_choice) rows_.choice.push_back(options_.number(response.item, response.option.label));
    if (layout_.has_position) rows_.position.push_back(static_cast<float>(response.position));
    if (layout_.has_visit) rows_.visit.push_back(std::fmax(response.visit, -HUGE_VAL));
  }

  // Says that times came as durations, which have a unit of their own.
  void note_durations();

  LoadedExam finish() &&;

 private:
  static constexpr std::size_t kMostResponses = 2'000'000'000;

  void skip(const RawResponse& response);
  [[noreturn]] void reject(const RawResponse& response) const;
  void score_responses(const std::vector<std::uint32_t>& item_rank, Exam& exam);
  void note_sitting_flaws(const Exam& exam);
  Mask match_declared_items(const Exam& exam);

  const Layout& layout_;
  SittingIndex sittings_;
  Scoring scoring_;
  OptionIndex options_;
  StagedRows rows_;
  QualityLog quality_;
  bool unit_is_known_;
};

}  // namespace forensics
