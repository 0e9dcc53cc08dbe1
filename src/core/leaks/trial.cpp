#include "core/leaks/trial.hpp"

#include <numeric>
#include <utility>

#include "core/common/long_vector.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

constexpr std::size_t kFolds = 5;

}  // namespace

Leak Trial::try_proposal(const Proposal& proposal, Effect effect) {
  Leak leak{block_of_proposal(proposal, effect, sample_.origin.size()), {}};
  model_ = start_;
  leak.credentials = refine(leak.block, sample_.responses, one_model(), sample_.is_drawn,
                            sample_.is_reference, [&] { relearn(leak.block); });

  if (!leak.credentials.is_promising()) return leak;
  judge_items(leak.block, responses_, judge_everyone(leak.block));
  leak.block.own_evidence = {};
  leak.credentials = credentials_of(leak.block, Mask(responses_.sitting_count(), 1));
  return leak;
}

Block Trial::try_list(const Mask& items) {
  Block block = block_of_list(items, kUsualEffect, kUsualUserShare);
  model_ = without_factors(start_);
  judge_sittings(block, sample_.responses, one_model(), sample_.is_drawn, sample_.is_reference);
  model_ = start_;
  constexpr int kRelearnings = 2;
  for (int relearning = 0; relearning < kRelearnings; ++relearning) {
    relearn(block);
    judge_sittings(block, sample_.responses, one_model(), sample_.is_drawn, sample_.is_reference);
  }
  judge_everyone(block);
  return block;
}

void Trial::relearn(const Block& block) {
  model_ = learn_honest_model(sample_.responses, honest_pool(block), model_.score_model, &model_);
}

// Each sitting is left out with its chance of being a user. A sharp cut would trim the honest
// distribution's tail, and make whoever is in that tail look odder still.
Mask Trial::honest_pool(const Block& block) const {
  Random random(1);
  Mask pool = sample_.is_drawn;
  for (std::size_t s = 0; s < pool.size(); ++s) pool[s] &= !random.chance(block.sittings[s].use);
  return pool;
}

ModelOfSitting Trial::one_model() const {
  return [this](std::size_t /*sitting*/) -> const HonestModel& { return model_; };
}

// Carries a block from the sample to the exam, each sitting under a model that was learned without it.
ModelOfSitting Trial::judge_everyone(Block& block) {
  const Mask pool = honest_pool(block);
  fold_models_.clear();
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Mask others = pool;
    for (std::size_t s = 0; s < others.size(); ++s) others[s] &= sample_.origin[s] % kFolds != fold;
    fold_models_.push_back(learn_honest_model(sample_.responses, others, model_.score_model, &model_));
  }
  const auto model_of = [this](std::size_t sitting) -> const HonestModel& {
    return fold_models_[sitting % kFolds];
  };

  if (!block.own_evidence.empty()) {
    std::vector<float> own = long_vector<float>(responses_.size());
    for (std::size_t s = 0; s < sample_.origin.size(); ++s) {
      std::copy(block.own_evidence.begin() + sample_.responses.begin(s),
                block.own_evidence.begin() + sample_.responses.end(s),
                own.begin() + responses_.begin(sample_.origin[s]));
    }
    block.own_evidence = std::move(own);
  }
  block.sittings.clear();
  judge_sittings(block, responses_, model_of, Mask(responses_.sitting_count(), 1), is_reference_);
  return model_of;
}

}  // namespace forensics
