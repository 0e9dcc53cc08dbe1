#include "core/calibration/ability.hpp"

#include <utility>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// The root of the method's estimating equation, or the bound that it lies beyond. Secant steps, kept
// inside a bracket, take about four evaluations.
Estimate solve(const AnswerPattern& answers, AbilityMethod method, Population population) {
  // MAP and WLE are always finite, so their bound is only a bracket.
  const double reach = (method == AbilityMethod::kMl ? 4 : 12) * std::max(1.0, population.sd);
  const double prior_precision = method == AbilityMethod::kMap ? 1 / (population.sd * population.sd) : 0;
  double low = population.mean - reach;
  double high = population.mean + reach;
  double ability = population.mean;
  double previous = kNaN;
  double previous_value = kNaN;
  constexpr int kMostEvaluations = 100;  // halving closes any bracket that a real population gives
  for (int evaluation = 1; evaluation <= kMostEvaluations; ++evaluation) {
    const AbilityScore score = answers.score(ability);
    const double information = score.information + prior_precision;
    if (!(information > 0)) return {};
    double value = score.gradient - prior_precision * (ability - population.mean);
    if (method == AbilityMethod::kWle) value += score.warm / (2 * information);
    (value > 0 ? low : high) = ability;

    const double secant = (previous_value - value) / (ability - previous);
    double next = ability + std::clamp(value / (secant > 0 ? secant : information), -2.0, 2.0);
    next = std::clamp(next, population.mean - reach, population.mean + reach);
    if (next < low || next > high || evaluation > 20) next = (low + high) / 2;
    if (std::abs(next - ability) < 1e-6) return {next, 1 / std::sqrt(information)};
    previous = std::exchange(ability, next);
    previous_value = value;
  }
  return {};
}

// The trapezoid rule, outwards from the mode until the density is negligible.
Estimate posterior_mean(const AnswerPattern& answers, Population population) {
  const Estimate mode = solve(answers, AbilityMethod::kMap, population);
  if (std::isnan(mode.value)) return {};
  const auto log_posterior = [&](double ability) {
    return answers.log_likelihood(ability) - std::pow((ability - population.mean) / population.sd, 2) / 2;
  };
  // Short tests have skewed posteriors, which are steeper on one side than their mode suggests.
  const double spacing = mode.standard_error * (answers.size() < 50 ? 0.5 : 1);
  const double peak = log_posterior(mode.value);
  double mass = 1;
  double offsets = 0;
  double squares = 0;
  for (const double step : {-spacing, spacing}) {
    double density = 1;
    for (int node = 1; density > 1e-6 && std::isfinite(density); ++node) {
      poll_interrupt(node);
      const double offset = node * step;
      density = std::exp(log_posterior(mode.value + offset) - peak);
      mass += density;
      offsets += density * offset;
      squares += density * offset * offset;
    }
  }
  const double mean = offsets / mass;
  return {mode.value + mean, std::sqrt(squares / mass - mean * mean)};
}

}  // namespace

Estimate estimate_ability(const AnswerPattern& answers, AbilityMethod method, Population population) {
  if (answers.empty()) return {};
  return method == AbilityMethod::kEap ? posterior_mean(answers, population)
                                       : solve(answers, method, population);
}

std::vector<Estimate> estimate_abilities(const Responses& responses, const Calibration& calibration,
                                         AbilityMethod method, const Mask& use) {
  std::vector<Estimate> abilities(responses.sitting_count());
  AnswerPattern answers;
  for (std::size_t sitting = 0; sitting < abilities.size(); ++sitting) {
    poll_interrupt(sitting);
    answers.assign(responses, sitting, calibration.items, use);
    abilities[sitting] = estimate_ability(answers, method, population_of(calibration));
  }
  return abilities;
}

}  // namespace forensics
