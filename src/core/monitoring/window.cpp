#include "core/monitoring/window.hpp"

namespace forensics {
namespace {

double daily_sittings(const Roster& roster, const std::vector<Assignment>& sittings) {
  struct Day {
    double count = 0;
    bool has_fresh = false;
  };
  std::map<std::int32_t, Day> days;
  double total = 0;
  for (const Assignment& sitting : sittings) {
    if (sitting.role == Role::kSkipped || roster.sittings[sitting.number].is_reference) continue;
    total += 1;
    days[sitting.day].count += 1;
    days[sitting.day].has_fresh |= sitting.is_fresh;
  }
  if (days.empty()) return 0;
  double most = total / (days.rbegin()->first - days.begin()->first + 1);
  for (const auto& [number, day] : days) most = std::max(most, day.has_fresh ? day.count : 0);
  return most;
}

}  // namespace

std::int32_t day_of(double unix_seconds) {
  return static_cast<std::int32_t>(std::floor(unix_seconds / kDay));
}

Window divide(const Roster& roster, const Recognition& known, double open_from, double look_back,
              double now) {
  // A mistyped year must not close the window on everything that follows.
  std::vector<double> dates;
  for (std::size_t s = 0; s < roster.sittings.size(); ++s) {
    if (known.standing[s] != Standing::kSettled && roster.sittings[s].taken_at <= now)
      dates.push_back(roster.sittings[s].taken_at);
  }
  std::ranges::sort(dates, std::greater());

  Window window{.open_from = open_from, .sittings = {}};
  if (!dates.empty()) window.newest = dates.front();
  if (dates.size() > kFewestOpenSittings) {
    const double start = std::min(window.newest - look_back, dates[kFewestOpenSittings - 1]);
    window.open_from = std::max(open_from, day_of(start) * kDay);
  }
  window.open_count = std::ranges::count_if(dates, [&](double date) { return date >= window.open_from; });
  const auto remembered = static_cast<std::size_t>((1 + kRememberedWindows) * window.open_count);
  const double recent_from = remembered < dates.size() ? dates[remembered] : -kInfinity;

  // An undated sitting counts as the newest, and so never settles.
  const double latest = std::fmax(window.open_from, dates.empty() ? now : window.newest);
  for (std::uint32_t s = 0; s < roster.sittings.size(); ++s) {
    const double date = std::fmin(roster.sittings[s].taken_at, latest);
    Assignment& sitting = window.sittings.emplace_back(Assignment{.number = s});
    if (known.standing[s] == Standing::kSettled) continue;
    sitting = {s, date < window.open_from ? Role::kSettling : Role::kOpen, day_of(date), known.is_fresh(s),
               date >= recent_from};
    window.recent_settling_count += sitting.role == Role::kSettling && sitting.is_recent;
  }
  window.daily_sittings = daily_sittings(roster, window.sittings);
  return window;
}

}  // namespace forensics
