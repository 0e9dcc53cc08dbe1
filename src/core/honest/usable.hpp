// Sets aside the responses that have an innocent reason to be odd, so that no detector sees them.
#pragma once

#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"

namespace forensics {

// The exam's responses in the same places, without options or positions. Items that a retaker saw at an
// earlier attempt, rushed endings, rapid guesses and credited items are unanswered.
// Where `exam` is one part of a larger one, `item_margins` is the sum of all the parts' rapid_margins.
Responses usable_responses(const Exam& exam, const Calibration& calibration,
                           const std::vector<std::int64_t>& item_margins = {});

// By item, how far its rapid answers are right beyond what guessing explains.
std::vector<std::int64_t> rapid_margins(const Exam& exam, const Calibration& calibration);

}  // namespace forensics
