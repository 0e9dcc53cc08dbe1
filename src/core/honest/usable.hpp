// Sets aside the responses that have an innocent reason to be odd, so that no detector sees them.
#pragma once

#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"

namespace forensics {

// The exam's responses in the same places, without options or positions. Items that a retaker saw at an
// earlier attempt, rushed endings and rapid guesses are unanswered.
Responses usable_responses(const Exam& exam, const Calibration& calibration);

}  // namespace forensics
