// Looks for rings, starting from the pairs that share the rarest answers, significant or not.
#pragma once

#include "core/rings/group_kind.hpp"
#include "core/similarity/pairs.hpp"

namespace forensics {

inline constexpr std::size_t kMostRings = 50;

struct RingSearch {
  std::vector<TestedGroup> rings;  // the strongest first
  Group best_of_the_rest;          // too weak to be a ring; it has no members if there is none

  // What a group needs, without a given sitting, for that sitting to be tested on its key.
  double weakest_seed = kInfinity;
  double runner_up_evidence = -kInfinity;
};

// `effort` scales the number of seeds that may come to nothing before the search gives up.
RingSearch search_rings(const FittedAnswers& fitted, std::span<const Seed> seeds,
                        std::vector<std::uint32_t> candidates, double effort = 1);

// The key that the search would have found had it never seen the examinees of `left_out`, if any.
std::optional<Group> regrow_without(const FittedAnswers& fitted, const RingSearch& search, const Group& group,
                                    std::span<const std::uint32_t> left_out,
                                    std::span<const std::uint32_t> candidates);

}  // namespace forensics
