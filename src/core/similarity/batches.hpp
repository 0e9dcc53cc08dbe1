// Decides which sittings are compared with which: all with all, up to a limit, and past it within batches.
#pragma once

#include <string>

#include "core/similarity/traits.hpp"

namespace forensics {

struct Batches {
  std::vector<std::vector<std::uint32_t>> sittings;
  std::string note;  // a sentence for the run; empty if there is one batch
};

// The most sittings that are all compared with each other. Scores alone tell far less than options, and get
// less time. So do short or sparse forms, whose pairs cost as much as long ones and tell less.
std::size_t sitting_limit(const Answers& answers);

// Keeps together the groups of the exam's first grouping, then neighbours in time or, failing that, ability.
Batches make_batches(const FittedAnswers& fitted, std::vector<std::uint32_t> sittings, std::size_t limit);

}  // namespace forensics
