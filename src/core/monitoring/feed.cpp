#include "core/monitoring/feed.hpp"

#include "core/monitoring/archive.hpp"

namespace forensics {

std::vector<Excerpt> fetch_excerpts(Feed& feed, const Roster& roster,
                                    const std::vector<std::uint32_t>& sittings,
                                    const std::optional<FrozenModel>& model) {
  Plan plan{.task = model ? Task::kUsableExcerpts : Task::kRawExcerpts,
            .items = roster.items,
            .model = model.value_or(FrozenModel{})};
  plan.monitored_after.resize(plan.items.size());
  plan.sittings.resize(roster.sittings.size());
  for (const std::uint32_t s : sittings) plan.sittings[s] = {.number = s, .role = Role::kOpen};
  std::vector<Excerpt> excerpts = feed.survey(plan).excerpts;
  if (excerpts.size() != sittings.size()) reject_archive("It does not answer the request.");
  return excerpts;
}

}  // namespace forensics
