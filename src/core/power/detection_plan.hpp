// How many users of a leak it takes for each item's tests to reach a given power.
#pragma once

#include <optional>

#include "core/calibration/calibration.hpp"
#include "core/power/item_power.hpp"

namespace forensics {

struct PlanOptions {
  double power = 0.8;
  std::int32_t window_size = 50;
  Preknowledge preknowledge;
  TestLevels levels;
};

// Empty where a whole window of users is not enough, or the item lacks the parameters.
struct UsersNeeded {
  std::optional<std::int32_t> combined;
  std::optional<std::int32_t> response;
  std::optional<std::int32_t> time;
};

// By item. An item's window has the abilities of the people who answered it, which on an adaptive test
// differ from item to item, and the leak's users are spread evenly over them.
std::vector<UsersNeeded> plan_detection(const Responses& responses, const Calibration& calibration,
                                        const PlanOptions& options);

}  // namespace forensics
