// Sets aside the responses that have an innocent reason to be odd, so that no detector sees them.
#pragma once

#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"

namespace forensics {

struct UsableResponses {
  // The exam's responses in the same places, those set aside being unanswered. No options or positions.
  Responses responses;
  std::size_t seen_before = 0;  // by a retaker, at an earlier attempt
  std::size_t rapid_guesses = 0;
  std::size_t rushed = 0;  // at the end of a sitting
};

UsableResponses usable_responses(const Exam& exam, const Calibration& calibration);

// Makes a response unanswered, and says whether it had been answered.
inline bool set_aside(Responses& responses, std::size_t response) {
  const bool answered = responses.answered(response);
  responses.score[response] = kUnanswered;
  responses.log_time[response] = kNoTime;
  return answered;
}

}  // namespace forensics
