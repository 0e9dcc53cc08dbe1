// What is reported of a leak.
#pragma once

namespace forensics {

struct LeakSummary {
  double estimated_users = 0;  // with those too doubtful to flag
  double recall = 0;           // the share of its users' expected wrong answers that became right
  double speed_gain = 0;       // in log seconds; NaN on an untimed exam
  double log_evidence = 0;     // log likelihood ratio, less the cost of having chosen its items
};

}  // namespace forensics
