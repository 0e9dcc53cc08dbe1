// An experiment like Toton & Maynes's (2019), simulated from their Tables 1 and 2. Their data is not public.
#pragma once

#include <cstdint>
#include <vector>

namespace forensics {

enum class Condition : std::uint8_t { kControl, kItemOnly, kItemAndAnswer };

struct ExperimentResponse {
  int examinee;  // from 1, as is the item
  Condition condition;
  int item;
  bool disclosed;
  bool correct;
  double log_time;
};

// A response that was not given has no entry.
std::vector<ExperimentResponse> simulate_experiment(std::uint64_t seed);

}  // namespace forensics
