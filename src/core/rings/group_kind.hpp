// Decides whether a group is a ring. It must be more alike than chance allows, after paying for the search,
// and a key must explain it better than anything that honest people share.
#pragma once

#include "core/rings/growth.hpp"

namespace forensics {

inline constexpr double kUsualUseRate = 0.75;

enum class GroupKind : std::uint8_t {
  kUnproven,  // it may be chance, or a school as well as a ring
  kSchooling,
  kRing,
};

struct TestedGroup {
  GroupKind kind = GroupKind::kUnproven;
  Group group;       // under the account that fits it best
  double log_p = 0;  // against chance
  double log_odds_over_schooling = kNaN;
};

// The group that a key of the usual kind draws together from `start`.
Group grow_ring(const FittedAnswers& fitted, std::span<const std::uint32_t> start,
                std::span<const std::uint32_t> candidates);

TestedGroup test_group(const FittedAnswers& fitted, Group group, std::span<const std::uint32_t> candidates);

// The members, and the candidates whose answers are 20 times likelier with the group's key than without.
std::vector<std::uint32_t> followers_of(const FittedAnswers& fitted, const Group& group,
                                        std::span<const std::uint32_t> candidates);

}  // namespace forensics
