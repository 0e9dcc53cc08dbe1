#include "core/leaks/two_way_mixture.hpp"

#include "core/common/interrupt.hpp"
#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/leaks/two_way_mixture.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include "core/common/float_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

// A product of very many factors, which takes few logarithms. It holds no vector type, since the heap would
// not align one.
class LongProduct {
 public:
  LongProduct() { pending_.fill(1); }

  HWY_INLINE void multiply(Floats factor) {
    store(load(pending_, 0) * factor, pending_, 0);
    if (++factors_ < kSafeFactors) return;
    store(log(), log_, 0);
    store(all(1), pending_, 0);
    factors_ = 0;
  }
  HWY_INLINE Floats log() const {
    return load(log_, 0) +
           hn::Log(kFloats, hn::Max(load(pending_, 0), all(std::numeric_limits<float>::min())));
  }

 private:
  alignas(kStep * sizeof(float)) std::array<float, kStep> pending_;
  std::array<float, kStep> log_{};
  int factors_ = 0;
};

// Updates every sitting's belief, and gives each item's log likelihood ratio, in the starts from `lane` on.
void pass_in_lanes(const Responses& responses, const float* ratios, Beliefs& beliefs, std::size_t lane) {
  constexpr float kSure = 30;
  std::vector<LongProduct> item_ratios(responses.item_count);
  const std::uint32_t* items = responses.item.data();
  const Starts* listed = beliefs.listed.data();
  const Floats share = load(beliefs.user_share, lane);
  const Floats prior = hn::Log(kFloats, share / (all(1) - share));
  Floats evidence = all(0);
  for (std::size_t s = 0; s < beliefs.use.size(); ++s) {
    const std::uint32_t end = responses.end(s);
    LongProduct sitting_ratio;
    for (std::uint32_t r = responses.begin(s); r < end; ++r)
      sitting_ratio.multiply(all(1) + load(listed[items[r]], lane) * all(ratios[r] - 1));
    const Floats log_odds = prior + sitting_ratio.log();
    const Floats odds = hn::Exp(kFloats, hn::Clamp(log_odds, all(-kSure), all(kSure)));
    store(odds / (all(1) + odds), beliefs.use[s], lane);
    evidence += hn::Max(hn::Log1p(kFloats, odds), log_odds);

    // A sitting that is surely no user has no say, whatever the other lanes make of it.
    const auto has_say = odds > all(1e-3F);
    if (hn::AllFalse(kFloats, has_say)) continue;
    const Floats counted = hn::IfThenElseZero(has_say, odds);
    for (std::uint32_t r = responses.begin(s); r < end; ++r) {
      // The sitting's chance of being a user, without this response's say in it.
      const Floats excess = all(ratios[r] - 1);
      const Floats use = counted / (counted + all(1) + load(listed[items[r]], lane) * excess);
      item_ratios[items[r]].multiply(all(1) + use * excess);
    }
  }
  store(evidence, beliefs.evidence, lane);
  for (std::size_t j = 0; j < item_ratios.size(); ++j)
    store(item_ratios[j].log(), beliefs.item_log_ratio[j], lane);
}

void pass_over_sittings(const Responses& responses, const float* ratios, Beliefs& beliefs) {
  for (std::size_t lane = 0; lane < kStarts; lane += kStep) pass_in_lanes(responses, ratios, beliefs, lane);
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(pass_over_sittings);

namespace {

Starts log_odds_of(const Starts& chance) { return (chance / (1 - chance)).log(); }

Beliefs first_beliefs(const Responses& responses, const Eigen::MatrixXf& scores) {
  Beliefs beliefs;
  beliefs.use.resize(responses.sitting_count());
  beliefs.item_log_ratio.resize(responses.item_count);
  const Starts spread = (scores.array().square().rowwise().mean() + 1e-12F).sqrt();
  for (const auto& score : scores.colwise()) {
    const Starts log_odds = log_odds_of(beliefs.list_share) + 1.5F * score.array() / spread;
    beliefs.listed.emplace_back(log_odds.logistic().min(0.9F));
  }
  return beliefs;
}

void update_shares_and_items(Beliefs& beliefs) {
  const auto sittings = static_cast<float>(beliefs.use.size());
  Starts users = Starts::Zero();
  for (const Starts& use : beliefs.use) users += use;
  beliefs.evidence += sittings * (1 - beliefs.user_share).log();
  beliefs.user_share = (users + 1) / (sittings + 2);

  const Starts share = beliefs.list_share;
  const Starts prior = log_odds_of(share);
  Starts length = Starts::Zero();
  for (std::size_t j = 0; j < beliefs.listed.size(); ++j) {
    Starts& listed = beliefs.listed[j];
    beliefs.evidence -= listed * (listed / share).log() + (1 - listed) * ((1 - listed) / (1 - share)).log();
    listed = (prior + beliefs.item_log_ratio[j]).logistic().max(1e-4F).min(1 - 1e-4F);
    length += listed;
  }
  beliefs.list_share = ((length + 1) / static_cast<float>(beliefs.listed.size() + 2)).min(0.5F);
}

}  // namespace

std::vector<Proposal> fit_two_way_mixture(const Responses& responses, const std::vector<float>& ratios,
                                          const Eigen::MatrixXf& scores) {
  constexpr int kRounds = 10;
  Beliefs beliefs = first_beliefs(responses, scores);
  for (int round = 0; round < kRounds; ++round) {
    poll_interrupt();
    HWY_DYNAMIC_DISPATCH(pass_over_sittings)(responses, ratios.data(), beliefs);
    update_shares_and_items(beliefs);
  }

  std::vector<Proposal> proposals(kStarts);
  for (int start = 0; start < kStarts; ++start) {
    Proposal& proposal = proposals[start];
    for (const Starts& listed : beliefs.listed) proposal.items.push_back(listed[start] > 0.5F);
    for (const Starts& use : beliefs.use) proposal.use.push_back(use[start]);
    proposal.promise = beliefs.evidence[start];
  }
  return proposals;
}

}  // namespace forensics
#endif
