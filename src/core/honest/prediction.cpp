#include "core/honest/prediction.hpp"

#include <numbers>

namespace forensics {
namespace {

constexpr float kMissing = std::numeric_limits<float>::quiet_NaN();
// Slips and lucky guesses happen, whatever a logistic curve says far out.
constexpr float kSurest = 0.995F;

}  // namespace

void Prediction::predict(const HonestModel& model, const Responses& responses, std::size_t sitting,
                         const Mask& held_out) {
  predict_scores(model.scores, responses, sitting, held_out);
  predict_times(model.times, responses, sitting, held_out);
}

void Prediction::predict_scores(const ScoreCurves& model, const Responses& responses, std::size_t sitting,
                                const Mask& held_out) {
  const std::uint32_t first = responses.begin(sitting);
  for (auto* array : {&p, &discrimination_, &intercept_, &guessing_, &score_, &counts_}) {
    array->resize(responses.end(sitting) - first);
  }
  for (Eigen::Index k = 0; k < p.size(); ++k) {
    const std::uint32_t j = responses.item[first + k];
    const ItemScoreModel& item = model.items[j];
    const bool known = item.known && responses.answered(first + k);
    discrimination_[k] = item.slope;
    intercept_[k] = item.intercept;
    guessing_[k] = item.guessing;
    score_[k] = responses.score[first + k];
    counts_[k] = static_cast<float>(known && (held_out.empty() || !held_out[j]));
    p[k] = known ? 0 : kMissing;
  }

  // Fisher scoring for the posterior mode. The last step is small enough to take as linear.
  constexpr int kMostSteps = 12;
  constexpr float kLongestStep = 1.5F;
  constexpr float kLinearStep = 0.3F;
  ability = 0;
  float information = 0;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    curve_ = (discrimination_ * ability + intercept_).logistic().max(1e-4F);
    slope = guessing_ + (1 - guessing_) * curve_;
    information_ = counts_ * discrimination_ * curve_ / slope;
    pull_ = information_ * (score_ - slope);
    information_ *= discrimination_ * curve_ * (1 - slope);
    information = information_.sum() + model.ability_precision;
    const float step = (pull_.sum() - model.ability_precision * ability) / information;
    if (std::abs(step) < kLinearStep) {
      pull_ -= step * information_;
      ability += step;
      break;
    }
    // Half steps end any swinging between two values.
    ability += std::clamp(step, -kLongestStep, kLongestStep) * (steps < kMostSteps / 3 ? 1 : 0.5F);
  }
  ability_variance = 1 / information;

  // One step back for each response's own pull, then the curve averaged over what is unsure of ability.
  information_ = (information - information_).inverse();
  curve_ = ((discrimination_ * (ability - pull_ * information_) + intercept_) /
            (1 + std::numbers::pi_v<float> / 8 * discrimination_.square() * information_).sqrt())
               .logistic();
  slope = (1 - guessing_) * discrimination_ * curve_ * (1 - curve_);
  p += (guessing_ + (1 - guessing_) * curve_).max(1 - kSurest).min(kSurest);
}

void Prediction::predict_times(const TimeModel& model, const Responses& responses, std::size_t sitting,
                               const Mask& held_out) {
  times = fitter_.fit(model, responses, sitting, held_out);
  residual.setConstant(p.size(), kMissing);
  variance = residual;
  if (times.count < 2) return;

  fitted_.resize(p.size());
  leverage_.resize(p.size());
  for (Eigen::Index k = 0; k < p.size(); ++k) {
    const ItemTimeModel& item = model.items[responses.item[responses.begin(sitting) + k]];
    fitted_[k] = item.loadings.dot(times.mean);
    variance[k] = item.precision;
  }
  dot_rows(fitter_.information, times.covariance.data(), leverage_.data());

  // Taking a time out of the fit inflates its residual by 1 / (1 - leverage), and takes its share out of the
  // sitting's misfit. Times that were never in it are left as they are.
  used_ = fitter_.weight.min(1e-9F) * 1e9F;
  inflation_ = (1 - used_ * leverage_).max(0.01F).inverse();
  residual = fitter_.deviation - fitted_;
  fitted_ = fitter_.limited - fitted_;
  residual += fitted_ * (inflation_ - 1);
  const float freedom = times.degrees_of_freedom(model);
  variance =
      (times.noise(model) * freedom - (fitter_.weight * fitted_.square() * inflation_).min(times.misfit)) *
      (1 + leverage_ * inflation_) / ((freedom - used_) * variance);
}

}  // namespace forensics
