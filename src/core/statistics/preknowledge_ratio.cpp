#include "core/statistics/preknowledge_ratio.hpp"

#include <algorithm>
#include <functional>
#include <numbers>

#include "core/calibration/ability.hpp"
#include "core/common/checks.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// The trapezoid rule on the posterior's own scale, wide and fine enough for the skewed posterior of a
// perfect score.
double log_marginal_likelihood(const AnswerPattern& answers, Population population) {
  constexpr int kNodesEachSide = 16;
  constexpr double kSdsApart = 0.5;
  if (answers.empty()) return 0;
  const Estimate posterior = estimate_ability(answers, AbilityMethod::kEap, population);
  const double spacing = kSdsApart * posterior.standard_error;
  double log_sum = -kInfinity;
  for (int node = -kNodesEachSide; node <= kNodesEachSide; ++node) {
    const double ability = posterior.value + node * spacing;
    const double z = (ability - population.mean) / population.sd;
    log_sum = log_add(log_sum, answers.log_likelihood(ability) - z * z / 2);
  }
  return log_sum + std::log(spacing / population.sd / std::sqrt(2 * std::numbers::pi));
}

}  // namespace

std::vector<PreknowledgeRatio> preknowledge_ratios(const Responses& responses, const Calibration& calibration,
                                                   const Mask& compromised, double p_known) {
  check_probability("p_known", p_known);
  Mask secure(compromised.size());
  std::ranges::transform(compromised, secure.begin(), std::logical_not());
  const Population population = population_of(calibration);

  std::vector<PreknowledgeRatio> ratios(responses.sitting_count());
  AnswerPattern answers;
  for (std::size_t sitting = 0; sitting < ratios.size(); ++sitting) {
    poll_interrupt();
    PreknowledgeRatio& ratio = ratios[sitting];
    answers.assign(responses, sitting, calibration.items, compromised);
    if (answers.empty()) continue;
    ratio.log_ratio = 0;
    for (std::size_t k = 0; k < answers.size(); ++k) {
      ++ratio.answered;
      ratio.correct += answers.correct(k);
      ratio.log_ratio += std::log(answers.correct(k) ? p_known : 1 - p_known);
    }
    answers.assign(responses, sitting, calibration.items, secure);
    ratio.log_ratio += log_marginal_likelihood(answers, population);
    answers.assign(responses, sitting, calibration.items);
    ratio.log_ratio -= log_marginal_likelihood(answers, population);
  }
  return ratios;
}

}  // namespace forensics
