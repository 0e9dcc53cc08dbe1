#include "core/leaks/block.hpp"

#include <map>

#include "core/common/interrupt.hpp"
#include "core/common/log_product.hpp"
#include "core/common/long_vector.hpp"

namespace forensics {
namespace {

// Below this chance of use, a sitting has no say on the items.
constexpr float kNegligibleUse = 0.002F;

// Predicts sittings, each with the list held out that the others' evidence gives.
class ListPredictor {
 public:
  ListPredictor(const Block& block, const Responses& responses, const ModelOfSitting& model_of)
      : block_(block), responses_(responses), model_of_(model_of), list_(responses.item_count) {}

  const Prediction& predict(std::size_t sitting) {
    poll_interrupt(sitting);
    const float prior = block_.item_prior;
    const float* evidence = block_.item_evidence.data();
    const float* own = block_.own_evidence.empty() ? nullptr : block_.own_evidence.data();
    const std::uint32_t* items = responses_.item.data();
    std::uint8_t* list = list_.data();
    for (std::uint32_t r = responses_.begin(sitting), end = responses_.end(sitting); r < end; ++r)
      list[items[r]] = prior + evidence[items[r]] - (own == nullptr ? 0 : own[r]) > 0;

    const HonestModel& model = model_of_(sitting);
    Prediction& prediction = by_model_.try_emplace(&model, model).first->second;
    prediction.predict(responses_, sitting, list_);
    return prediction;
  }

 private:
  const Block& block_;
  const Responses& responses_;
  const ModelOfSitting& model_of_;
  Mask list_;
  std::map<const HonestModel*, Prediction> by_model_;
};

SittingOnList summarize(const ListTest& test, Effect effect) {
  return {.observed = test.observed(),
          .expected = test.expected(effect),
          .answers = test.answers,
          .errors = test.errors,
          .expected_errors = test.expected_errors,
          .speed_gain = test.speed_gain()};
}

void combine(const Block& block, SittingOnList& sitting) {
  const float score_z = (sitting.observed.scores - block.null_location.scores) / block.null_scale.scores;
  const float time_z = (sitting.observed.times - block.null_location.times) / block.null_scale.times;
  const float score_weight = sitting.expected.scores / block.null_scale.scores;
  const float time_weight = sitting.expected.times / block.null_scale.times;
  sitting.user_z = std::sqrt(score_weight * score_weight + time_weight * time_weight);
  sitting.z = sitting.user_z > 0 ? (score_weight * score_z + time_weight * time_z) / sitting.user_z : 0;
  // Someone who did worse on the list than on the rest, and far worse than its users, was only hurrying.
  constexpr float kFarInSds = 3;
  if (score_z < 0 && score_z < score_weight - kFarInSds) sitting.z = std::min(sitting.z, 0.0F);
}

float chance_of_use(const Block& block, const SittingOnList& sitting) {
  if (sitting.user_z == 0) return 0;
  const double log_ratio = user_log_density(block.null, sitting) - block.null.log_density(sitting.z);
  const double share = block.user_share[sitting.is_reference];
  return static_cast<float>(logistic(std::log(share / (1 - share)) + log_ratio));
}

template <typename Value>
Student null_of(const Block& block, const Mask& typical, double least_scale, Value value_of) {
  std::vector<WeightedValue> values;
  for (std::size_t s = 0; s < block.sittings.size(); ++s) {
    const SittingOnList& sitting = block.sittings[s];
    const float value = value_of(sitting);
    if (typical[s] && value != 0) values.push_back({value, 1 - sitting.use});
  }
  return fit_student(values, least_scale);
}

// The change per unit of size in the likely users' responses. Each counts as a user only by its chance of
// being one, which undoes the dilution by those who are not.
struct Ratio {
  double top = 0;
  double bottom = 0;

  void add(float use, float change, float size) {
    if (use < kLikelyUse) return;
    top += change;
    bottom += use * size;
  }
  float value() const { return bottom > 0 ? static_cast<float>(top / bottom) : 0; }
};

struct EffectSums {
  Ratio recall;
  Ratio speed_gain;

  void add(float use, bool correct, float error_chance, float time_saved) {
    recall.add(use, error_chance - (correct ? 0.0F : 1.0F), error_chance);
    if (correct && !std::isnan(time_saved)) speed_gain.add(use, time_saved, 1);
  }
  Effect value() const { return {recall.value(), speed_gain.value()}; }
};

// Totals over responses, with no model in them.
struct PlainSums {
  Ratio errors;
  Ratio log_time;

  void add(float use, bool correct, float time) {
    if (use < kLikelyUse) return;
    errors.add(1, correct ? 0 : 1, 1);
    if (!std::isnan(time)) log_time.add(1, time, 1);
  }
  Effect against(const PlainSums& other) const {
    return {1 - errors.value() / std::max(other.errors.value(), 1e-3F),
            other.log_time.value() - log_time.value()};
  }
};

// The effect that the tests look for: never a loss, and never such sure recall that one slip clears.
Effect sought(Effect effect) {
  constexpr float kSurestRecall = 0.95F;
  return {std::clamp(effect.recall, 0.0F, kSurestRecall), std::max(effect.speed_gain, 0.0F)};
}

}  // namespace

double Block::log_p(std::size_t sitting) const {
  const SittingOnList& tested = sittings[sitting];
  if (tested.answers < kFewestListAnswers) return kNaN;
  // A large leak makes room, within the false discovery rate, for honest people who look nothing like its
  // users. The odds against use keep them out, and can only make the p-value safer.
  const double odds_against = std::max((1.0 - tested.use) / tested.use, 1.0);
  return std::min(null.log_upper_tail(tested.z) + std::log(odds_against), 0.0);
}

// One over a likelihood ratio is a p-value, by Markov's inequality.
double Block::item_log_p(std::size_t item) const {
  // Wrong answers alone may be a gap in the users' schooling. They must be quick too.
  constexpr float kLeastSpeedGain = 0.3F;
  constexpr double kMiskeyedShare = 0.1;
  if (miskeyed_evidence.empty() || effect.speed_gain < kLeastSpeedGain) return -item_evidence[item];
  return -log_add(std::log1p(-kMiskeyedShare) + item_evidence[item],
                  std::log(kMiskeyedShare) + miskeyed_evidence[item]);
}

Block block_of_list(const Mask& items, Effect effect, float user_share) {
  Block block;
  for (const bool listed : items) block.item_evidence.push_back(listed ? 1 : -1);
  block.effect = effect;
  block.user_share.fill(user_share);
  return block;
}

double user_log_density(const Student& null, const SittingOnList& sitting) {
  // Users differ in how much of a leak they have and use.
  constexpr double kUserSpread = 0.2;
  const double spread = kUserSpread * sitting.user_z;
  return null.log_density(sitting.z, null.location + sitting.user_z,
                          std::sqrt(null.scale * null.scale + spread * spread));
}

void judge_sittings(Block& block, const Responses& responses, const ModelOfSitting& model_of,
                    const Mask& typical, const Mask& is_reference) {
  test_sittings(block, responses, model_of, is_reference);
  fit_null(block, typical);
}

void test_sittings(Block& block, const Responses& responses, const ModelOfSitting& model_of,
                   const Mask& is_reference) {
  const bool is_new = block.sittings.size() != responses.sitting_count();
  block.sittings.resize(responses.sitting_count());
  ListPredictor predictor(block, responses, model_of);
  for (std::size_t s = 0; s < block.sittings.size(); ++s) {
    SittingOnList& sitting = block.sittings[s];
    const float use = sitting.use;
    sitting = summarize(ListTest(predictor.predict(s)), sought(block.effect));
    if (sitting.answers < kFewestListAnswers) sitting.observed = sitting.expected = {};
    sitting.is_reference = !is_reference.empty() && is_reference[s];
    combine(block, sitting);
    sitting.use = is_new ? chance_of_use(block, sitting) : use;
  }
}

void fit_null(Block& block, const Mask& typical) {
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds; ++round) {
    const Student scores =
        null_of(block, typical, 1, [](const auto& sitting) { return sitting.observed.scores; });
    const Student times =
        null_of(block, typical, 1, [](const auto& sitting) { return sitting.observed.times; });
    block.null_location = {static_cast<float>(scores.location), static_cast<float>(times.location)};
    block.null_scale = {static_cast<float>(scores.scale), static_cast<float>(times.scale)};
    for (SittingOnList& sitting : block.sittings) combine(block, sitting);
    block.null = null_of(block, typical, 0.95, [](const auto& sitting) { return sitting.z; });
    std::array<double, 2> users{0.5, 0.5};
    std::array<double, 2> sittings{1, 1};
    for (SittingOnList& sitting : block.sittings) {
      users[sitting.is_reference] += sitting.use = chance_of_use(block, sitting);
      sittings[sitting.is_reference] += sitting.user_z > 0;
    }
    block.user_share = {static_cast<float>(users[0] / sittings[0]),
                        static_cast<float>(users[1] / sittings[1])};
  }
}

void judge_items(Block& block, const Responses& responses, const ModelOfSitting& model_of) {
  const Effect effect = sought(block.effect);
  std::vector<float> own = long_vector<float>(responses.size());
  std::vector<double> evidence(responses.item_count);
  std::vector<LogProduct> miskeyed(responses.item_count);
  std::vector<double> users(responses.item_count);
  EffectSums within;
  EffectSums between;
  std::array<PlainSums, 2> plain;  // off and on the list
  ListPredictor predictor(block, responses, model_of);
  for (std::size_t s = 0; s < block.sittings.size(); ++s) {
    if (block.sittings[s].use < kNegligibleUse) continue;
    const Prediction& prediction = predictor.predict(s);
    const ListTest test(prediction);
    const HonestModel& model = model_of(s);
    for (std::size_t k = 0; k < prediction.size(); ++k) {
      const float p = prediction.scores.p[k];
      const float residual = prediction.times.residual[k];
      if (std::isnan(p)) continue;
      const std::uint32_t r = responses.begin(s) + k;
      const std::uint32_t j = responses.item[r];
      const bool correct = responses.score[r] == 1;
      float use = block.sittings[s].use;
      if (prediction.holds_out(k)) {
        SittingOnList rest = summarize(test.without(k), effect);
        rest.is_reference = block.sittings[s].is_reference;
        combine(block, rest);
        use = chance_of_use(block, rest);
        within.add(use, correct, 1 - p, -residual);
        between.add(use, correct, model.scores.items[j].error_rate,
                    std::isnan(residual) ? kNoTime : model.times.items[j].mean[1] - responses.log_time[r]);
      }
      plain[prediction.holds_out(k)].add(use, correct, responses.log_time[r]);
      const auto ratio_of = [&](bool follows_key, float chance) {
        return 1 +
               use * (likelihood_ratio(effect, follows_key, chance, residual, prediction.times.variance[k]) -
                      1);
      };
      evidence[j] += own[r] = std::log(ratio_of(correct, p));
      miskeyed[j].multiply(ratio_of(!correct, 1 - p));
      users[j] += use;
    }
  }

  // The honest side of the comparison is a sample too, and its error is shared by all the users.
  std::vector<float> trust(responses.item_count);
  block.miskeyed_evidence.resize(responses.item_count);
  double listed = 1;
  for (std::size_t j = 0; j < evidence.size(); ++j) {
    const double honest = model_of(0).scores.items[j].answers;
    trust[j] = static_cast<float>(honest / std::max(honest + users[j], 1.0));
    block.item_evidence[j] = static_cast<float>(evidence[j]) * trust[j];
    block.miskeyed_evidence[j] = static_cast<float>(miskeyed[j].log()) * trust[j];
    listed += logistic(block.item_prior + block.item_evidence[j]);
  }
  for (std::size_t r = 0; r < own.size(); ++r) own[r] *= trust[responses.item[r]];
  block.own_evidence = std::move(own);
  const double list_share = std::min(listed / static_cast<double>(evidence.size() + 2), 0.5);
  block.item_prior = static_cast<float>(std::log(list_share / (1 - list_share)));
  block.effect = within.value();
  block.lead = between.value();
  block.ease = plain[1].against(plain[0]);
}

}  // namespace forensics
