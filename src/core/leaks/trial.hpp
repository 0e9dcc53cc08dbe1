// Fits a block and the honest model together, each without the other's sittings.
#pragma once

#include "core/leaks/refinement.hpp"
#include "core/leaks/sample.hpp"

namespace forensics {

struct Leak {
  Block block;
  Credentials credentials;
};

class Trial {
 public:
  // `sample` is from `responses`, and `model` from all its drawn sittings.
  Trial(const Responses& responses, const Mask& is_reference, const Sample& sample, const HonestModel& model)
      : responses_(responses), is_reference_(is_reference), sample_(sample), start_(model) {}

  // Refines a proposal's items, users and effect. A block that stays promising is then judged on every
  // sitting of the exam; any other is no leak, and comes back as it stood in the sample.
  Leak try_proposal(const Proposal& proposal, Effect effect);

  // Judges every sitting of the exam on a list that stays as it is.
  Block try_list(const Mask& items);

 private:
  void relearn(const Block& block);
  Mask honest_pool(const Block& block) const;
  ModelOfSitting one_model() const;
  ModelOfSitting judge_everyone(Block& block);

  const Responses& responses_;
  const Mask& is_reference_;
  const Sample& sample_;
  const HonestModel& start_;
  HonestModel model_;
  std::vector<HonestModel> fold_models_;
};

}  // namespace forensics
