#include "core/honest/score_predictor.hpp"

#include <numbers>

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/honest/score_predictor.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include "core/common/float_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

HWY_INLINE auto is_predicted(const ScorePredictor& sitting, std::size_t k) {
  return hn::And(load(sitting.is_known, k) > all(0), load(sitting.given.score, k) > all(kUnanswered));
}

// Fills in each answer's share of the log-likelihood's slope and information, and returns their sums.
std::pair<float, float> weigh_answers(ScorePredictor& sitting) {
  Floats pulls = all(0);
  Floats informations = all(0);
  for (std::size_t k = 0; k < sitting.given.padded_size(); k += kStep) {
    const Floats a = load(sitting.discrimination, k);
    const Floats c = load(sitting.guessing, k);
    const Floats curve = hn::Max(logistic(a * all(sitting.ability) + load(sitting.intercept, k)), all(1e-4F));
    const Floats p = c + (all(1) - c) * curve;
    const auto counts = hn::And(is_predicted(sitting, k), load(sitting.given.is_held_out, k) == all(0));
    const Floats weight = hn::IfThenElseZero(counts, a * curve / p);
    const Floats pull = weight * (load(sitting.given.score, k) - p);
    const Floats information = weight * a * curve * (all(1) - p);
    store(pull, sitting.pull, k);
    store(information, sitting.information, k);
    pulls += pull;
    informations += information;
  }
  return {total(pulls), total(informations)};
}

// Fisher scoring. Returns the last step, which is small enough to take as linear, and was not evaluated.
float find_ability(ScorePredictor& sitting) {
  constexpr int kMostSteps = 12;
  constexpr float kLongestStep = 1.5F;
  constexpr float kLinearStep = 0.3F;
  const float prior = sitting.curves.ability_precision;
  sitting.ability = 0;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const auto [pull, information] = weigh_answers(sitting);
    sitting.ability_variance = 1 / (information + prior);
    const float step = (pull - prior * sitting.ability) * sitting.ability_variance;
    if (std::abs(step) < kLinearStep) {
      sitting.ability += step;
      return step;
    }
    // Half steps end any swinging between two values.
    sitting.ability += std::clamp(step, -kLongestStep, kLongestStep) * (steps < kMostSteps / 3 ? 1 : 0.5F);
  }
  return 0;
}

// One step back for each answer's own pull, then the curve averaged over what is unsure of ability.
void predict_answers(ScorePredictor& sitting) {
  // Slips and lucky guesses happen, whatever a logistic curve says far out.
  constexpr float kSurest = 0.995F;
  const Floats last_step = all(find_ability(sitting));
  for (std::size_t k = 0; k < sitting.given.padded_size(); k += kStep) {
    const Floats a = load(sitting.discrimination, k);
    const Floats c = load(sitting.guessing, k);
    const Floats own = load(sitting.information, k);
    const Floats variance = all(1) / (all(1 / sitting.ability_variance) - own);
    const Floats ability = all(sitting.ability) - (load(sitting.pull, k) - last_step * own) * variance;
    const Floats flattening = hn::Sqrt(all(1) + all(std::numbers::pi_v<float> / 8) * a * a * variance);
    const Floats curve = logistic((a * ability + load(sitting.intercept, k)) / flattening);
    const Floats p = hn::Clamp(c + (all(1) - c) * curve, all(1 - kSurest), all(kSurest));
    store(hn::IfThenElse(is_predicted(sitting, k), p, all(NAN)), sitting.p, k);
    store((all(1) - c) * a * curve * (all(1) - curve), sitting.slope, k);
  }
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(predict_answers);

void ScorePredictor::predict(const Responses& responses, std::size_t sitting, const Mask& held_out) {
  if (given.take(responses, sitting, held_out)) {
    for (auto* column : {&p, &slope, &discrimination, &intercept, &guessing, &is_known, &pull, &information})
      column->resize(given.padded_size());
    for (std::size_t k = 0; k < given.items.size(); ++k) {
      const ItemScoreModel& item = curves.items[given.items[k]];
      discrimination[k] = item.slope;
      intercept[k] = item.intercept;
      guessing[k] = item.guessing;
      is_known[k] = item.known;
    }
  }
  HWY_DYNAMIC_DISPATCH(predict_answers)(*this);
}

}  // namespace forensics
#endif
