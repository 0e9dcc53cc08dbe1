#include "core/rings/search.hpp"

#include <algorithm>

namespace forensics {
namespace {

// A ring of m holds m (m - 1) / 2 pairs, and any one of them will do, so few seeds are needed.
constexpr std::size_t kFruitlessSeeds = 40;
constexpr std::size_t kSeedsForSchool =
    5;  // a school takes long to tell from a ring, and counts as this many
constexpr std::size_t kMostSeeds = 200;
constexpr std::size_t kFounders = 16;  // a group's earliest members, among whom its seeds are sought

void keep_if_best(RingSearch& search, Group group) {
  if (group.log_evidence > search.best_of_the_rest.log_evidence) std::swap(group, search.best_of_the_rest);
  search.runner_up_evidence = std::max(search.runner_up_evidence, group.log_evidence);
}

bool overlaps(const Group& group, const Mask& marked) {
  return 2 * std::ranges::count_if(group.members,
                                   [&](const KeyUser& user) { return marked[user.sitting]; }) >=
         std::ssize(group.members);
}

}  // namespace

RingSearch search_rings(const FittedAnswers& fitted, std::span<const Seed> seeds,
                        std::vector<std::uint32_t> candidates, double effort) {
  RingSearch search;
  Mask is_taken(fitted.answers.sitting_count());  // by a ring, or by a school
  Mask was_met(fitted.answers.sitting_count());   // in any group so far
  std::size_t tried = 0;
  std::size_t fruitless = 0;
  for (const Seed& seed : seeds) {
    if (tried == kMostSeeds || fruitless >= effort * kFruitlessSeeds || search.rings.size() == kMostRings)
      break;
    if (is_taken[seed.first] || is_taken[seed.second] || (was_met[seed.first] && was_met[seed.second]))
      continue;
    ++tried;
    search.weakest_seed = seed.score;

    Group group = grow_ring(fitted, std::array{seed.first, seed.second}, candidates);
    fruitless += group.log_evidence < 0 ? 1 : 0;
    if (overlaps(group, is_taken)) continue;
    const bool is_repeat = overlaps(group, was_met);
    TestedGroup tested = test_group(fitted, std::move(group), candidates);
    for (const KeyUser& user : tested.group.members) was_met[user.sitting] = 1;
    if (tested.kind == GroupKind::kUnproven) {
      if (!is_repeat || tested.group.log_evidence > search.best_of_the_rest.log_evidence) {
        keep_if_best(search, std::move(tested.group));
      }
      continue;
    }

    std::vector<std::uint32_t> followers = followers_of(fitted, tested.group, candidates);
    for (const std::uint32_t sitting : followers) is_taken[sitting] = 1;
    if (tested.kind == GroupKind::kSchooling) {
      fruitless += kSeedsForSchool;
      continue;
    }
    std::ranges::sort(followers);
    std::erase_if(candidates, [&](auto sitting) { return std::ranges::binary_search(followers, sitting); });
    search.rings.push_back(std::move(tested));
  }
  if (overlaps(search.best_of_the_rest, is_taken)) search.best_of_the_rest = {};
  std::ranges::stable_sort(search.rings, {}, &TestedGroup::log_p);
  return search;
}

std::optional<Group> regrow_without(const FittedAnswers& fitted, const RingSearch& search, const Group& group,
                                    std::span<const std::uint32_t> left_out,
                                    std::span<const std::uint32_t> candidates) {
  const std::vector<std::uint32_t>& examinee = fitted.answers.exam().examinee;
  const auto without_them = [&](std::vector<std::uint32_t> sittings) {
    std::erase_if(sittings, [&](std::uint32_t sitting) {
      return std::ranges::any_of(left_out, [&](auto other) { return examinee[other] == examinee[sitting]; });
    });
    return sittings;
  };
  const std::vector<std::uint32_t> rest = without_them(group.sittings());
  Seed seed;
  for (std::size_t a = 0; a < std::min(rest.size(), kFounders); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const double score = seed_score(fitted, rest[a], rest[b]);
      if (score > seed.score) seed = {score, rest[a], rest[b]};
    }
  }
  if (seed.score < search.weakest_seed) return std::nullopt;
  Group regrown = grow_group(fitted, group.hypothesis, std::array{seed.first, seed.second},
                             without_them({candidates.begin(), candidates.end()}));
  if (regrown.log_evidence < search.runner_up_evidence) return std::nullopt;
  return regrown;
}

}  // namespace forensics
