#include "core/leaks/discovery.hpp"

#include <optional>

namespace forensics {
namespace {

// A smaller reference says less about the items than the whole exam does, leak and all.
constexpr int kSmallestReference = 30;

// Looks at a sample in up to four ways, until one shows a leak.
class Hunt {
 public:
  Hunt(const Sample& sample, Trial trial) : sample_(sample), trial_(std::move(trial)) {}

  std::optional<Leak> run(const HonestModel& model) {
    const Responses& responses = sample_.responses;
    Mask reference = sample_.is_reference;
    for (std::size_t s = 0; s < reference.size(); ++s) reference[s] &= sample_.is_drawn[s];
    const bool has_reference = std::ranges::count(reference, 1) >= kSmallestReference;
    const Residuals honest = compute_residuals(
        has_reference ? learn_honest_model(responses, reference, model.score_model) : model, responses);
    const Residuals plain = compute_residuals(without_factors(model), responses);
    const Effect first_guess = model.is_timed() ? kUsualEffect : kPacedUse;

    std::optional<Leak> leak = try_each(propose(honest, kQuickUse), first_guess);
    if (!leak && model.is_timed()) leak = try_each(propose(plain, kQuickUse), first_guess);
    if (!leak && model.is_timed()) leak = try_each(propose(honest, kPacedUse), kPacedUse);
    if (!leak && !has_reference) leak = try_each(propose_majorities(responses, plain), first_guess);
    return leak;
  }

 private:
  std::vector<Proposal> propose(const Residuals& residuals, Effect sought) const {
    return propose_blocks(sample_.responses, response_ratios(sample_.responses, residuals, sought),
                          sample_.is_reference);
  }

  std::optional<Leak> try_each(const std::vector<Proposal>& proposals, Effect first_guess) {
    for (const Proposal& proposal : shortlist_.take(proposals)) {
      Leak leak = trial_.try_proposal(proposal, first_guess);
      if (leak.credentials.is_leak()) return leak;
    }
    return std::nullopt;
  }

  const Sample& sample_;
  Trial trial_;
  Shortlist shortlist_;
};

void set_aside_uses(const Block& block, Responses& responses) {
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); block.sittings[s].use >= kLikelyUse && r < responses.end(s); ++r) {
      if (block.lists(responses.item[r])) responses.set_aside(r);
    }
  }
}

}  // namespace

Discovery::Discovery(Responses responses, Mask is_reference, ScoreModel score_model)
    : responses_(std::move(responses)),
      is_reference_(std::move(is_reference)),
      drawn_(draw_sittings(responses_, is_reference_)) {
  learn(score_model);
}

void Discovery::find_leaks() {
  while (leaks_.size() < kMostLeaks) {
    const Sample searched = sample();
    std::optional<Leak> leak = Hunt(searched, Trial(responses_, is_reference_, searched, model_)).run(model_);
    if (!leak) return;
    set_aside_uses(leak->block, responses_);
    leaks_.push_back(std::move(*leak));
    learn(model_.score_model);
  }
}

Block Discovery::judge_list(const Mask& items) const {
  const Sample drawn = take_sample(responses_, is_reference_, drawn_, {});
  return Trial(responses_, is_reference_, drawn, model_).try_list(items);
}

void Discovery::hold_out(const Mask& items) {
  residuals_ = compute_residuals(model_, responses_, items, std::move(residuals_));
}

void Discovery::learn(ScoreModel score_model) {
  const Sample drawn = take_sample(responses_, is_reference_, drawn_, {});
  model_ = learn_honest_model(drawn.responses, drawn.is_drawn, score_model);
  hold_out({});
}

Sample Discovery::sample() const {
  return take_sample(responses_, is_reference_, drawn_, suspicion(responses_, residuals_));
}

}  // namespace forensics
