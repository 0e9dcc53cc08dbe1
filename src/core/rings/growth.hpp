// Grows a group of sittings around the key that they seem to share.
#pragma once

#include "core/common/distributions.hpp"
#include "core/rings/key.hpp"

namespace forensics {

// More members would add nothing to what is known of the key. Its other users are found by testing everyone.
inline constexpr std::size_t kMostMembers = 200;

struct Group {
  KeyHypothesis hypothesis{};
  std::vector<KeyUser> members;  // in order of joining; no two are of one examinee
  Key key;
  // The log Bayes factor for a shared key, times the prior probability of this very group among all that
  // could be formed. The sum of its exponential over all groups has a mean of 1 among honest sittings, so by
  // Markov's inequality its negative is a log p-value, whatever search found the group.
  double log_evidence = -kInfinity;

  std::vector<std::uint32_t> sittings() const;
};

// The best group met on the way from `start`, taking new members from `candidates`.
Group grow_group(const FittedAnswers& fitted, const KeyHypothesis& hypothesis,
                 std::span<const std::uint32_t> start, std::span<const std::uint32_t> candidates);

// Up to `count` of the candidates, in falling order of quick_gain.
std::vector<std::uint32_t> nearest_to(const FittedAnswers& fitted, const Key& key,
                                      std::span<const std::uint32_t> candidates, std::size_t count);

}  // namespace forensics
