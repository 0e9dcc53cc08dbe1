#include "core/leaks/list_test.hpp"

namespace forensics {

ListTest::ListTest(const HonestModel& model, const Responses& responses, std::size_t sitting,
                   const Mask& list, const Prediction& prediction)
    : model_(&model), responses_(&responses), prediction_(&prediction), first_(responses.begin(sitting)) {
  for (Eigen::Index k = 0; k < prediction.p.size(); ++k) {
    if (list[responses.item[first_ + k]]) add(k, 1);
  }
}

ListTest ListTest::without(Eigen::Index k) const {
  ListTest rest = *this;
  rest.add(k, -1);
  return rest;
}

void ListTest::add(Eigen::Index k, float sign) {
  const float p = prediction_->p[k];
  if (std::isnan(p)) return;
  const bool correct = responses_->score[first_ + k] == 1;
  answers += sign;
  errors += correct ? 0 : sign;
  expected_errors += sign * (1 - p);
  error_variance_ += sign * p * (1 - p);
  slope_ += sign * prediction_->slope[k];

  if (!correct || std::isnan(prediction_->residual[k])) return;
  const ItemTimeModel& item = model_->times.items[responses_->item[first_ + k]];
  const float weight = sign * item.precision;
  times_ += sign;
  time_total_ += weight * std::clamp(prediction_->residual[k], -2 * item.limit, item.limit);
  time_weight_ += weight;
  loadings_ += weight * item.loadings;
}

// The signed root of the binomial deviance, scaled to the count's true variance. Unlike the plain
// standardised count, it stays close to normal for near-perfect scores.
float ListTest::score_z(float wrong) const {
  if (answers < 1) return 0;
  const auto term = [](float count, float mean) { return count > 0 ? count * std::log(count / mean) : 0; };
  const float expected_right = answers - expected_errors;
  const float deviance = 2 * (term(wrong, expected_errors) + term(answers - wrong, expected_right));
  const float variance = error_variance_ + slope_ * slope_ * prediction_->ability_variance;
  const float squared = std::max(deviance, 0.0F) * expected_errors * expected_right / (answers * variance);
  return std::copysign(std::sqrt(squared), expected_errors - wrong);
}

// A t statistic, since the sitting's own noise level is estimated, turned into a normal score.
float ListTest::time_z(float saved) const {
  if (times_ < 1) return 0;
  const TimeFit& fit = prediction_->times;
  const float variance =
      fit.noise(model_->times) * (time_weight_ + loadings_.dot(fit.covariance * loadings_));
  const float freedom = fit.degrees_of_freedom(model_->times);
  return std::copysign(std::sqrt((freedom - 0.5F) * std::log1p(saved * saved / (variance * freedom))), saved);
}

}  // namespace forensics
