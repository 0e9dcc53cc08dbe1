#include "core/persons/known_items.hpp"

namespace forensics {
namespace {

double square(double x) { return x * x; }

double right_answers(const AnswerPattern& answers) {
  double count = 0;
  for (std::size_t k = 0; k < answers.size(); ++k) count += static_cast<double>(answers.correct(k));
  return count;
}

// Each of two independent parts is 0 half the time, so their sum is a mixture of chi-squares.
double joint_log_tail(double statistic) {
  if (statistic == 0) return 0;
  return log_add(std::log(0.5) + log_chi_square_upper_tail(statistic, 1),
                 std::log(0.25) + log_chi_square_upper_tail(statistic, 2));
}

}  // namespace

double SecureOutcome::chance_of_reaching(double cut_share) const {
  if (std::isnan(share)) return kNaN;
  // Halfway between the lowest passing score and the highest failing one.
  const double boundary = (std::ceil(cut_share * answers - 1e-9) - 0.5) / answers;
  return share_error > 0 ? normal_cdf((share - boundary) / share_error)
                         : static_cast<double>(share > boundary);
}

KnownItemSplit::KnownItemSplit(const Calibration& calibration, Mask known)
    : calibration_(calibration), known_(std::move(known)) {
  known_.resize(calibration.items.size());
  for (const std::uint8_t is_known : known_) secure_.push_back(!is_known);
}

void KnownItemSplit::assign(const Responses& responses, std::size_t sitting) {
  answers_.assign(responses, sitting, calibration_.items);
  known_answers_.assign(responses, sitting, calibration_.items, known_);
  secure_answers_.assign(responses, sitting, calibration_.items, secure_);
  known_times_ = TimePattern(responses, sitting, calibration_.items, known_);
  secure_times_ = TimePattern(responses, sitting, calibration_.items, secure_);
}

void KnownItemSplit::test_scores(KnownItemTests& tests) const {
  const auto ability = [&](const AnswerPattern& answers) {
    return estimate_ability(answers, AbilityMethod::kMl, population_of(calibration_)).value;
  };
  const double on_known = ability(known_answers_);
  const double on_secure = ability(secure_answers_);
  const double gap = on_known - on_secure;
  if (std::isnan(gap)) return;
  const double overall = ability(answers_);
  const AbilityScore known = known_answers_.score(overall);
  const AbilityScore secure = secure_answers_.score(overall);
  const auto signed_root = [&](double x) {
    return gap == 0 ? 0 : std::copysign(std::sqrt(std::max(x, 0.0)), gap);
  };

  tests.score_lr =
      signed_root(2 * (known_answers_.log_likelihood(on_known) + secure_answers_.log_likelihood(on_secure) -
                       answers_.log_likelihood(overall)));
  tests.score_score =
      signed_root(square(known.gradient) / known.information + square(secure.gradient) / secure.information);
  tests.score_wald = gap / std::sqrt(1 / known.information + 1 / secure.information);
}

KnownItemTests KnownItemSplit::tests() const {
  KnownItemTests tests;
  test_scores(tests);
  // In a normal model the likelihood ratio, score and Wald tests are one.
  const Estimate known = known_times_.speed();
  const Estimate secure = secure_times_.speed();
  tests.time_lr = (known.value - secure.value) / std::hypot(known.standard_error, secure.standard_error);
  if (!std::isnan(tests.score_lr + tests.time_lr)) {
    tests.joint_lr = square(std::max(tests.score_lr, 0.0)) + square(std::max(tests.time_lr, 0.0));
    tests.joint_log_p = joint_log_tail(tests.joint_lr);
  }
  return tests;
}

SecureOutcome KnownItemSplit::secure_outcome() const {
  SecureOutcome outcome;
  outcome.answers = answers_.size();
  outcome.observed_share = right_answers(answers_) / outcome.answers;
  outcome.ability = estimate_ability(secure_answers_, AbilityMethod::kWle, population_of(calibration_));
  if (std::isnan(outcome.ability.value)) return outcome;

  double expected = right_answers(secure_answers_);
  double variance = 0;
  double slope = 0;  // of the expected score, in ability
  for (std::size_t k = 0; k < known_answers_.size(); ++k) {
    const ItemParameters item = known_answers_.item(k);
    const double p = item.p_correct(outcome.ability.value);
    expected += p;
    variance += p * (1 - p);
    slope += item.discrimination * (p - item.guessing) * (1 - p) / (1 - item.guessing);
  }
  outcome.share = expected / outcome.answers;
  outcome.share_error =
      std::sqrt(variance + square(slope * outcome.ability.standard_error)) / outcome.answers;
  return outcome;
}

}  // namespace forensics
