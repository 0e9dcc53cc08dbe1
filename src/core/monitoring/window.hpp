// Divides the sittings that a look has read into those that stay in the look-back window and those that
// settle.
#pragma once

#include "core/monitoring/feed.hpp"

namespace forensics {

// The window reaches further back if it would hold fewer, since the tests learn their nulls from it.
inline constexpr std::size_t kFewestOpenSittings = 500;
// Single items are tested on the window, and on this many windows' worth of sittings before it as well.
inline constexpr double kRememberedWindows = 4;

struct Window {
  double newest = kNaN;  // the latest date that is not in the future
  double open_from = -kInfinity;
  std::vector<Assignment> sittings;
  double open_count = 0;
  double recent_settling_count = 0;
  double daily_sittings = 0;  // outside the reference: the mean, or the busiest day with fresh ones if more

  bool settles(std::int32_t day) const { return day * kDay < open_from; }
};

// `open_from` is where the window began before. It never moves back.
Window divide(const Roster& roster, const Recognition& known, double open_from, double look_back, double now);

// Days since 1970, in UTC.
std::int32_t day_of(double unix_seconds);

}  // namespace forensics
