// Every response beside what the honest model expects of it, given the rest of its sitting.
#pragma once

#include "core/honest/honest_model.hpp"

namespace forensics {

// What knowing an item does to a response.
struct Effect {
  float recall = 0;      // rho: the share of the wrong answers expected that become right
  float speed_gain = 0;  // delta: log seconds saved on a right answer
};

// Even a user of a leak forgets some items, or works them anyway.
inline constexpr float kUsualRecall = 0.9F;
// Where nothing else is known of a leak: under half of the 1.25 to 1.65 seen in experiments, since a test
// aimed at a small effect finds a large one too.
inline constexpr Effect kUsualEffect{.recall = kUsualRecall, .speed_gain = 0.6F};
inline constexpr float kUsualUserShare = 0.05F;

// The likelihood of a response if its item was known, over its likelihood if not. Times have Student
// tails on 7 degrees of freedom, so no single response can say very much. A wrong answer's time says
// nothing, and nor does a residual that is NaN.
inline float likelihood_ratio(Effect effect, bool correct, float p, float residual, float variance) {
  const float shifted = residual + effect.speed_gain;
  const float root = (5 * variance + residual * residual) / (5 * variance + shifted * shifted);
  const float time_ratio =
      std::isnan(root) ? 1 : 1 - kUsualRecall + kUsualRecall * (root * root) * (root * root);
  // A table and not a branch, which the processor would keep guessing wrong.
  return std::array{1 - effect.recall, (1 - effect.recall + effect.recall / p) * time_ratio}[correct];
}

struct Residuals {
  // By response; NaN where there is nothing to say.
  std::vector<float> p;  // of a correct answer
  std::vector<float> z;  // the standardised log time; negative is fast
  // By sitting.
  std::vector<float> pace;  // mean log time beyond the items' usual; NaN with too few times
};

// No prediction rests on an item marked in `held_out`, which may be empty. Earlier residuals of the same
// responses lend their memory.
Residuals compute_residuals(const HonestModel& model, const Responses& responses, const Mask& held_out = {},
                            Residuals earlier = {});

}  // namespace forensics
