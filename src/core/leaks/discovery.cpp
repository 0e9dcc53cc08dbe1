#include "core/leaks/discovery.hpp"

#include <optional>

#include "core/honest/usable.hpp"

namespace forensics {
namespace {

constexpr std::size_t kMostLeaks = 12;
constexpr std::size_t kProposalsPerView = 2;
// A smaller reference says less about the items than the whole exam does, leak and all.
constexpr int kSmallestReference = 30;

bool mostly_the_same(const Mask& first, const Mask& second) {
  int both = 0;
  int either = 0;
  for (std::size_t j = 0; j < first.size(); ++j) {
    both += first[j] && second[j];
    either += first[j] || second[j];
  }
  return 3 * both >= 2 * either;
}

// Looks at a sample in three ways, until one shows a leak: for quick, right answers against the honest
// model; the same against speed alone; and for right answers at any pace.
class Hunt {
 public:
  Hunt(const Sample& sample, Trial trial) : sample_(sample), trial_(std::move(trial)) {}

  std::optional<Leak> run(const HonestModel& model) {
    const Responses& responses = sample_.responses;
    Mask reference = sample_.is_reference;
    for (std::size_t s = 0; s < reference.size(); ++s) reference[s] &= sample_.is_drawn[s];
    const bool has_reference = std::ranges::count(reference, 1) >= kSmallestReference;
    const Residuals residuals = compute_residuals(
        has_reference ? learn_honest_model(responses, reference, model.score_model, &model) : model,
        responses);
    std::optional<Leak> leak;
    if (model.is_timed()) {
      leak = try_view(residuals, kQuickUse, kUsualEffect);
      if (!leak)
        leak = try_view(compute_residuals(without_factors(model), responses), kQuickUse, kUsualEffect);
    }
    return leak ? leak : try_view(residuals, kPacedUse, kPacedUse);
  }

 private:
  std::optional<Leak> try_view(const Residuals& residuals, Effect sought, Effect first_guess) {
    const std::vector<float> ratios = response_ratios(sample_.responses, residuals, sought);
    const std::size_t most_tried = tried_.size() + kProposalsPerView;
    for (const Proposal& proposal : propose_blocks(sample_.responses, ratios, sample_.is_reference)) {
      if (tried_.size() == most_tried) break;
      if (std::ranges::any_of(tried_,
                              [&](const Mask& items) { return mostly_the_same(items, proposal.items); }))
        continue;
      tried_.push_back(proposal.items);
      Leak leak = trial_.try_proposal(proposal, first_guess);
      if (leak.credentials.is_leak()) return leak;
    }
    return std::nullopt;
  }

  const Sample& sample_;
  Trial trial_;
  std::vector<Mask> tried_;
};

void set_aside_uses(const Block& block, Responses& responses) {
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); block.sittings[s].use >= kLikelyUse && r < responses.end(s); ++r) {
      if (block.lists(responses.item[r])) set_aside(responses, r);
    }
  }
}

}  // namespace

Discovery::Discovery(Responses responses, const Mask& is_reference, ScoreModel score_model)
    : responses_(std::move(responses)),
      is_reference_(is_reference),
      drawn_(draw_sittings(responses_, is_reference)) {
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
  residuals_ = {};
  residuals_ = compute_residuals(model_, responses_, items);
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
