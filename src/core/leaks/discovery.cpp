#include "core/leaks/discovery.hpp"

#include <numeric>
#include <optional>

#include "core/common/random.hpp"
#include "core/honest/usable.hpp"
#include "core/leaks/sample.hpp"
#include "core/leaks/search.hpp"

namespace forensics {
namespace {

constexpr std::size_t kMostLeaks = 12;
constexpr std::size_t kProposalsPerView = 2;
constexpr std::size_t kFolds = 5;
// A smaller reference says less about the items than the whole exam does, leak and all.
constexpr int kSmallestReference = 30;

// Without a clean reference the factors may have learned the leak itself, and would hide it.
HonestModel without_factors(HonestModel model) {
  for (ItemTimeModel& item : model.times.items) {
    if (!item.known()) continue;
    item.precision = 1 / (1 / item.precision + item.loadings.tail<kLatents - 1>().squaredNorm());
    item.loadings = Latent::Unit(0);
    item.information = item.precision * item.loadings * item.loadings.transpose();
  }
  return model;
}

bool mostly_the_same(const Mask& first, const Mask& second) {
  int both = 0;
  int either = 0;
  for (std::size_t j = 0; j < first.size(); ++j) {
    both += first[j] && second[j];
    either += first[j] || second[j];
  }
  return 3 * both >= 2 * either;
}

// One search of a sample, and the trial of what it proposes.
class Hunt {
 public:
  Hunt(const Responses& responses, const Mask& is_reference, Sample sample, const HonestModel& model,
       ScoreModel score_model)
      : responses_(responses),
        is_reference_(is_reference),
        sample_(std::move(sample)),
        model_(model),
        score_model_(score_model) {}

  std::optional<Leak> run() {
    const Responses& responses = sample_.responses;
    Mask reference = sample_.is_reference;
    for (std::size_t s = 0; s < reference.size(); ++s) reference[s] &= sample_.is_drawn[s];
    const bool has_reference = std::ranges::count(reference, 1) >= kSmallestReference;
    const Residuals residuals = compute_residuals(
        has_reference ? learn_honest_model(responses, reference, score_model_) : model_, responses);
    std::optional<Leak> leak;
    if (std::ranges::any_of(model_.times.items, &ItemTimeModel::known)) {
      leak = try_view(residuals, kQuickUse);
      if (!leak) leak = try_view(compute_residuals(without_factors(model_), responses), kQuickUse);
    }
    return leak ? leak : try_view(residuals, kPacedUse);
  }

 private:
  std::optional<Leak> try_view(const Residuals& residuals, Effect effect) {
    const std::vector<float> ratios = response_ratios(sample_.responses, residuals, effect);
    const std::size_t most_tried = tried_.size() + kProposalsPerView;
    for (const Proposal& proposal : propose_blocks(sample_.responses, ratios, sample_.is_reference)) {
      if (tried_.size() == most_tried) break;
      if (std::ranges::any_of(tried_,
                              [&](const Mask& items) { return mostly_the_same(items, proposal.items); }))
        continue;
      tried_.push_back(proposal.items);
      // The search's speed gain is in residual SDs, which are near a half on most exams.
      Leak leak = refine(proposal, {effect.recall, effect.speed_gain / 2});
      if (leak.credentials.is_mirror_image()) leak = refine(mirror_image(leak.block), leak.block.effect);
      if (!leak.credentials.is_promising()) continue;
      judge_everyone(leak);
      if (leak.credentials.is_leak()) return leak;
    }
    return std::nullopt;
  }

  static Proposal mirror_image(const Block& block) {
    Proposal mirror;
    for (std::size_t j = 0; j < block.item_evidence.size(); ++j) mirror.items.push_back(!block.lists(j));
    for (const SittingOnList& sitting : block.sittings) mirror.use.push_back(1 - sitting.use);
    return mirror;
  }

  // Each sitting is left out with its chance of being a user. A sharp cut would trim the honest
  // distribution's tail, and make whoever is in that tail look odder still.
  Mask honest_pool(const Block& block) const {
    Random random(1);
    Mask pool = sample_.is_drawn;
    for (std::size_t s = 0; s < pool.size(); ++s) pool[s] &= !random.chance(block.sittings[s].use);
    return pool;
  }

  Leak refine(const Proposal& proposal, Effect effect) {
    const double users = std::accumulate(proposal.use.begin(), proposal.use.end(), 1.0);
    Leak leak{block_of_list(proposal.items, effect,
                            static_cast<float>(users / static_cast<double>(proposal.use.size() + 2))),
              {}};
    for (const float use : proposal.use)
      leak.block.sittings.push_back({.observed = {}, .expected = {}, .use = use});

    constexpr int kRelearnings = 2;
    constexpr int kRounds = 3;
    refined_model_ = model_;
    const auto model_of = [this](std::size_t /*sitting*/) -> const HonestModel& { return refined_model_; };
    for (int relearning = 0; relearning < kRelearnings; ++relearning) {
      refined_model_ =
          learn_honest_model(sample_.responses, honest_pool(leak.block), score_model_, &refined_model_);
      for (int round = 0; round < kRounds; ++round) {
        judge_sittings(leak.block, sample_.responses, model_of, sample_.is_drawn);
        judge_items(leak.block, sample_.responses, model_of);
      }
      leak.credentials = credentials_of(leak.block, sample_.is_reference, sample_.is_drawn);
      if (!leak.credentials.is_promising()) break;
    }
    return leak;
  }

  // Every sitting of the exam, each under a model that was learned without it.
  void judge_everyone(Leak& leak) const {
    const Mask pool = honest_pool(leak.block);
    std::vector<HonestModel> models;
    for (std::size_t fold = 0; fold < kFolds; ++fold) {
      Mask others = pool;
      for (std::size_t s = 0; s < others.size(); ++s) others[s] &= sample_.origin[s] % kFolds != fold;
      models.push_back(learn_honest_model(sample_.responses, others, score_model_, &refined_model_));
    }
    const auto model_of = [&](std::size_t sitting) -> const HonestModel& { return models[sitting % kFolds]; };

    std::vector<float> own(responses_.size());
    for (std::size_t s = 0; s < sample_.origin.size(); ++s) {
      std::copy(leak.block.own_evidence.begin() + sample_.responses.begin(s),
                leak.block.own_evidence.begin() + sample_.responses.end(s),
                own.begin() + responses_.begin(sample_.origin[s]));
    }
    leak.block.own_evidence = std::move(own);
    leak.block.sittings.clear();
    const Mask everyone(responses_.sitting_count(), 1);
    judge_sittings(leak.block, responses_, model_of, everyone);
    judge_items(leak.block, responses_, model_of);
    leak.block.own_evidence = {};
    leak.credentials = credentials_of(leak.block, is_reference_, everyone);
  }

  const Responses& responses_;
  const Mask& is_reference_;
  Sample sample_;
  const HonestModel& model_;
  ScoreModel score_model_;
  HonestModel refined_model_;
  std::vector<Mask> tried_;
};

void set_aside_uses(const Block& block, Responses& responses) {
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); block.sittings[s].use > 0.5F && r < responses.end(s); ++r) {
      if (block.lists(responses.item[r])) set_aside(responses, r);
    }
  }
}

}  // namespace

Discovery discover_leaks(Responses& responses, const Mask& is_reference, ScoreModel score_model) {
  const Mask drawn = draw_sittings(responses, is_reference);
  Discovery discovery;
  while (true) {
    const Sample typical = take_sample(responses, is_reference, drawn, {});
    discovery.model = learn_honest_model(typical.responses, typical.is_drawn, score_model);
    discovery.residuals = compute_residuals(discovery.model, responses);
    if (discovery.leaks.size() == kMostLeaks) return discovery;

    Sample sample = take_sample(responses, is_reference, drawn, suspicion(responses, discovery.residuals));
    std::optional<Leak> leak =
        Hunt(responses, is_reference, std::move(sample), discovery.model, score_model).run();
    if (!leak) return discovery;
    discovery.residuals = {};
    set_aside_uses(leak->block, responses);
    discovery.leaks.push_back(std::move(*leak));
  }
}

}  // namespace forensics
