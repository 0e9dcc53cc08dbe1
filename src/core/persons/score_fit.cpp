#include "core/persons/score_fit.hpp"

namespace forensics {

// The centred log-likelihood is W = sum (x - P) w, with w = logit P. Snijders takes out of W its regression
// on the likelihood's gradient, sum (x - P) r, with r = P' / (P Q). That gradient is 0 at the estimate,
// except for a perfect score.
ScoreFit score_fit(const AnswerPattern& answers, Population population) {
  const double ability = estimate_ability(answers, AbilityMethod::kMl, population).value;
  if (std::isnan(ability)) return {};
  double statistic = 0;
  double variance = 0;
  double covariance = 0;
  for (std::size_t k = 0; k < answers.size(); ++k) {
    const ItemParameters item = answers.item(k);
    const double p = std::clamp(item.p_correct(ability), 1e-15, 1 - 1e-15);
    const double w = std::log(p / (1 - p));
    const double r = item.discrimination * (p - item.guessing) / ((1 - item.guessing) * p);
    statistic += (static_cast<double>(answers.correct(k)) - p) * w;
    variance += p * (1 - p) * w * w;
    covariance += p * (1 - p) * w * r;
  }
  const AbilityScore score = answers.score(ability);
  const double slope = covariance / score.information;
  const double remaining = variance - slope * covariance;

  constexpr double kRounding = 1e-9;
  ScoreFit fit;
  if (variance > kRounding) fit.lz = statistic / std::sqrt(variance);
  if (remaining > kRounding) fit.lz_star = (statistic - slope * score.gradient) / std::sqrt(remaining);
  return fit;
}

}  // namespace forensics
