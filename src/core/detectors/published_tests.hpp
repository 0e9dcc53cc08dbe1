// van der Linden & Belov's three tests of each item, as they prescribe for a whole pool: ability and
// speed come from each sitting's other items, less those flagged. The tests take the item parameters as
// known and the model as true, so they are reported and decide nothing.
#pragma once

#include "core/calibration/calibration.hpp"

namespace forensics {

// Log p-values, NaN where a test has no response to go on.
struct PublishedTests {
  std::int64_t n = 0;  // answers outside the reference
  double fast_correct = kNaN;
  double expected_fast_correct = kNaN;
  double correct = kNaN;
  double expected_correct = kNaN;
  double combined_log_p = kNaN;
  double response_log_p = kNaN;
  double time_log_p = kNaN;
};

// On the sittings outside the reference.
std::vector<PublishedTests> published_tests(const Responses& responses, const Mask& is_reference,
                                            const Calibration& calibration, const Mask& flagged);

}  // namespace forensics
