#include "core/honest/honest_model.hpp"

#include "core/calibration/score_model.hpp"
#include "core/honest/time_learning.hpp"

namespace forensics {
namespace {

constexpr float kFewestAnswers = 5;
// The model is learned many times. Stopping a tenth of a standard error short adds 1% to its error variance.
constexpr Effort kEffort{.tolerance = 0.1};

ScoreCurves learn_scores(const Responses& responses, const Mask& pool, ScoreModel score_model) {
  std::vector<std::array<float, 2>> counts(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); pool[s] && r < responses.end(s); ++r) {
      if (responses.answered(r)) counts[responses.item[r]][responses.score[r]] += 1;
    }
  }
  ScoreCurves curves = curves_of(fit_score_model(
      responses, chosen_sittings(responses, pool),
      {.options = {.model = score_model}, .items = std::vector<ItemParameters>(responses.item_count)},
      kEffort));
  for (std::size_t j = 0; j < counts.size(); ++j) {
    ItemScoreModel& item = curves.items[j];
    item.answers = counts[j][0] + counts[j][1];
    item.error_rate = counts[j][0] / std::max(item.answers, 1.0F);
    item.known &= item.answers >= kFewestAnswers;
  }
  return curves;
}

}  // namespace

ScoreCurves curves_of(const Calibration& calibration) {
  ScoreCurves curves{
      .items = std::vector<ItemScoreModel>(calibration.items.size()),
      .ability_precision = static_cast<float>(1 / (calibration.ability_sd * calibration.ability_sd))};
  for (std::size_t j = 0; j < curves.items.size(); ++j) {
    const ItemParameters& item = calibration.items[j];
    if (!item.has_score_model()) continue;
    curves.items[j] = {
        .slope = static_cast<float>(item.discrimination),
        .intercept = static_cast<float>(item.discrimination * (calibration.ability_mean - item.difficulty)),
        .guessing = static_cast<float>(item.guessing),
        .known = true};
  }
  return curves;
}

HonestModel learn_honest_model(const Responses& responses, const Mask& pool, ScoreModel score_model,
                               const HonestModel* start) {
  return {learn_scores(responses, pool, score_model),
          learn_times(responses, pool, start != nullptr ? &start->times : nullptr), score_model};
}

HonestModel without_factors(HonestModel model) {
  for (ItemTimeModel& item : model.times.items) {
    if (!item.known()) continue;
    item.precision = 1 / (1 / item.precision + item.loadings.tail<kLatents - 1>().squaredNorm());
    item.loadings = Latent::Unit(0);
    item.information = item.precision * item.loadings * item.loadings.transpose();
  }
  return model;
}

}  // namespace forensics
