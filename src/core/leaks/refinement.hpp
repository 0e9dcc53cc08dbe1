// The steps from proposals to a settled block, which a full analysis and a monitor share.
#pragma once

#include "core/leaks/gate.hpp"
#include "core/leaks/search.hpp"

namespace forensics {

// Remembers the proposals tried, so that none is tried twice.
class Shortlist {
 public:
  // The best two that are unlike any before them. `proposals` has the best first.
  std::vector<Proposal> take(const std::vector<Proposal>& proposals);

 private:
  std::vector<Proposal> tried_;
};

// The proposal as a block of `sitting_count` sittings, of which its own are the first.
Block block_of_proposal(const Proposal& proposal, Effect first_guess, std::size_t sitting_count);

// Judges sittings and items by turns, until the block has settled or is plainly no leak. `relearn` is called
// before every third round, and may change the models.
Credentials refine(
    Block& block, const Responses& responses, const ModelOfSitting& model_of, const Mask& typical,
    const Mask& is_reference, const std::function<void()>& relearn = [] {});

}  // namespace forensics
