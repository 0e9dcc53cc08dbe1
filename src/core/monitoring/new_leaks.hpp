// Looks for a leak that the monitor does not yet know: proposed and refined among the suspects, and then put
// to the gate on every sitting that was read.
#pragma once

#include <optional>

#include "core/monitoring/baseline.hpp"

namespace forensics {

struct NewLeak {
  WatchedList list;
  double log_evidence = 0;  // less the cost of the search and of looking throughout the horizon
  // The suspects chose the list, so each is judged on the list that the others give. By digest.
  std::map<std::uint64_t, SittingOnList> founders;
};

// `survey` is the answer to `plan`.
std::optional<NewLeak> find_new_leak(Feed& feed, const Baseline& baseline, const Roster& roster,
                                     const Plan& plan, const Survey& survey, double horizon_days);

// Every sitting's scores on one more list than the plan has.
Block try_on_everyone(Feed& feed, Plan plan, const WatchedList& list);

}  // namespace forensics
