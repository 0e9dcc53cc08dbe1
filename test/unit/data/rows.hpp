// Builds exams from rows of text, as the table reader does.
#pragma once

#include <gtest/gtest.h>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"
#include "core/data/exam_builder.hpp"
#include "core/data/times.hpp"

namespace forensics {

struct TextRow {
  std::string examinee;
  std::string item;
  std::string score = "1";
  double rt = 30;
  std::string choice = {};
  std::string attempt = {};
  double position = NAN;
  double visit = NAN;
  double taken_at = NAN;
};

inline LoadedExam build(const std::vector<TextRow>& rows, const Layout& layout = {}) {
  ExamBuilder builder(layout);
  SittingIndex& sittings = builder.sittings();
  Scoring& scoring = builder.scoring();
  for (const TextRow& row : rows) {
    RawResponse response;
    if (const std::uint32_t examinee = sittings.examinees().number(row.examinee); examinee != kAbsent) {
      response.sitting = sittings.sitting(examinee, sittings.attempts().number(row.attempt));
      sittings.set_taken_at(response.sitting, row.taken_at);
    }
    response.item = scoring.item(row.item);
    if (layout.has_score) response.mark = scoring.mark(row.score);
    response.option = scoring.option(row.choice);
    response.seconds = to_seconds(row.rt, layout);
    response.position = row.position;
    response.visit = row.visit;
    builder.add(response);
  }
  return std::move(builder).finish();
}

// The message and detail of the error that the rows raise.
inline std::string refusal(const std::vector<TextRow>& rows, const Layout& layout = {}) {
  try {
    build(rows, layout);
  } catch (const Error& error) {
    return concat(error.what(), ": ", error.detail);
  }
  return "accepted";
}

inline std::int64_t count_of(const LoadedExam& loaded, std::string_view problem) {
  const auto found = std::ranges::find(loaded.quality, problem, &QualityFinding::problem);
  return found == loaded.quality.end() ? 0 : found->count;
}

}  // namespace forensics
