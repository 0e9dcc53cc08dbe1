#include "core/monitoring/onset.hpp"

namespace forensics {

Onset estimate_onset(std::vector<DatedUse> sittings) {
  // A few honest sittings look like users, so one early "user" does not date the leak.
  constexpr double kMistakenShare = 0.02;
  constexpr double kPlausible = 3;
  std::ranges::sort(sittings, {}, &DatedUse::taken_at);
  const auto users = static_cast<double>(std::ranges::count(sittings, true, &DatedUse::is_user));
  if (users == 0) return {};

  std::vector<double> log_likelihood(sittings.size(), -kInfinity);
  double users_before = 0;
  for (std::size_t start = 0; start < sittings.size(); users_before += sittings[start++].is_user) {
    if (start > 0 && sittings[start].taken_at == sittings[start - 1].taken_at) continue;
    const auto before = static_cast<double>(start);
    const auto after = static_cast<double>(sittings.size() - start);
    const double share = std::min(users / (after + kMistakenShare * before), 0.99);
    const auto binomial = [](double hits, double trials, double p) {
      return hits * std::log(p) + (trials - hits) * std::log1p(-p);
    };
    log_likelihood[start] =
        binomial(users_before, before, kMistakenShare * share) + binomial(users - users_before, after, share);
  }
  const auto best = std::ranges::max_element(log_likelihood);
  const auto first =
      std::ranges::find_if(log_likelihood, [&](double value) { return value > *best - kPlausible; });
  return {sittings[best - log_likelihood.begin()].taken_at,
          sittings[first - log_likelihood.begin()].taken_at};
}

}  // namespace forensics
