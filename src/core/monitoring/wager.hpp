// The running evidence that one item is in one leak, as a bet against its being clean.
//
// Each day multiplies the wealth by that day's likelihood ratio. Half of a unit is staked at the start, and
// the other half in equal daily parts over the horizon, so an item that leaks late owes nothing to its clean
// past (Shiryaev and Roberts's recursion). A clean item's wealth has a mean of at most 1 within the horizon,
// and by Ville's inequality one over its peak is a p-value, however often anyone looks.
#pragma once

#include <cstdint>

#include "core/common/distributions.hpp"

namespace forensics {

struct Wager {
  static constexpr int kMembers = 4;
  double log_wealth = -kInfinity;
  double log_peak = 0;
  double users = 0;  // since the wealth was last as small as a new stake
  std::int32_t last_day = 0;

  // Days must come in rising order. The baseline is a sample whose error all users share, so the evidence
  // is discounted as they come to outnumber its answers.
  void add_day(std::int32_t day, double log_ratio, double day_users, double baseline_answers,
               double horizon_days) {
    const bool is_first = std::isinf(log_wealth);
    const double days = std::clamp<double>(static_cast<double>(day) - last_day, 0, horizon_days);
    const double log_stake = std::log(is_first ? 0.5 : days / (2 * horizon_days));
    users = (log_stake > log_wealth ? 0 : users) + day_users;
    log_wealth = log_add(log_wealth, log_stake) + log_ratio;
    log_peak = std::max(log_peak, log_wealth * baseline_answers / std::max(baseline_answers + users, 1.0));
    last_day = day;
  }
};

}  // namespace forensics
