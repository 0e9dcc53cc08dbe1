#include "core/leaks/list_test.hpp"

namespace forensics {

ListTest::ListTest(const Prediction& prediction) : prediction_(&prediction) {
  for (std::size_t k = 0; k < prediction.size(); ++k) {
    if (prediction.holds_out(k)) add(k, 1);
  }
}

ListTest ListTest::without(std::size_t k) const {
  ListTest rest = *this;
  rest.add(k, -1);
  return rest;
}

void ListTest::add(std::size_t k, float sign) {
  const float p = prediction_->scores.p[k];
  if (std::isnan(p)) return;
  const bool correct = prediction_->is_correct(k);
  answers += sign;
  errors += correct ? 0 : sign;
  expected_errors += sign * (1 - p);
  error_variance_ += sign * p * (1 - p);
  slope_ += sign * prediction_->scores.slope[k];

  if (!correct || std::isnan(prediction_->times.residual[k])) return;
  const ItemTimeModel& item = prediction_->times.model.items[prediction_->item(k)];
  const float weight = sign * item.precision;
  times_ += sign;
  time_total_ += weight * std::clamp(prediction_->times.residual[k], -2 * item.limit, item.limit);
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
  const float variance = error_variance_ + slope_ * slope_ * prediction_->scores.ability_variance;
  const float squared = std::max(deviance, 0.0F) * expected_errors * expected_right / (answers * variance);
  return std::copysign(std::sqrt(squared), expected_errors - wrong);
}

// A t statistic, since the sitting's own noise level is estimated, turned into a normal score.
float ListTest::time_z(float saved) const {
  if (times_ < 1) return 0;
  const TimeFitter& fit = prediction_->times;
  const float variance = fit.noise() * (time_weight_ + loadings_.dot(fit.covariance.lazyProduct(loadings_)));
  const float freedom = fit.degrees_of_freedom();
  return std::copysign(
      std::sqrt((freedom - 0.5F) * static_cast<float>(std::log(1.0 + saved * saved / (variance * freedom)))),
      saved);
}

}  // namespace forensics
