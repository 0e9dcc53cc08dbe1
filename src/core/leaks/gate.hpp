// Decides whether a block is a leak. The search finds blocks in noise, and honest exams have blocks of
// their own, so a block must clear every one of these bars.
#pragma once

#include "core/leaks/block.hpp"

namespace forensics {

struct Credentials {
  // Not noise: the log likelihood ratio of the block, less the cost of having chosen its items.
  double evidence = 0;
  // Not the tail of something that everyone has: the log likelihood ratio of two kinds of examinee against
  // one, however wide and heavy-tailed.
  double separation = 0;
  // Too large for practice or schooling: the strength of the block's three effects.
  double strength = 0;
  double lead = 0;
  double ease = 0;

  double users = 0;
  double honest = 0;
  std::size_t items = 0;
  // The users' share of the sittings outside the reference, and of those in it (0 without one).
  double monitored_share = 0;
  double reference_share = 0;
  double novelty = 0;  // the log likelihood ratio that the two shares differ

  // The reference shows that the block was not there before.
  bool is_new() const;
  // A rough fit of a leak would pass this.
  bool is_promising() const;
  bool is_leak() const;
};

Credentials credentials_of(const Block& block, const Mask& typical);

}  // namespace forensics
