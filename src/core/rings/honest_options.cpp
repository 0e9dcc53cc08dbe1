#include "core/rings/honest_options.hpp"

#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"
#include "core/honest/score_predictor.hpp"
#include "core/rings/search.hpp"
#include "core/similarity/factors.hpp"

namespace forensics {
namespace {

// Answers to an item that the sample aims for. Rare options need many more than a right answer does.
constexpr double kAnswersWithOptions = 4000;
constexpr double kAnswersWithScores = 1000;
constexpr int kMostRounds = 10;  // each adds a factor or sets a ring aside

std::vector<std::uint32_t> draw_sample(const Answers& answers) {
  const Responses& responses = answers.responses();
  const double share = (answers.has_options() ? kAnswersWithOptions : kAnswersWithScores) *
                       responses.item_count / responses.size();
  Random random(1);
  std::vector<std::uint32_t> sample = answers.answering_sittings();
  std::erase_if(sample, [&](std::uint32_t /*sitting*/) { return !random.chance(share); });
  return sample;
}

// Returns whether there was a ring. The best of the other groups goes too: a factor bends toward a few
// unusual people, and could hide a ring that is only just too weak.
bool set_rings_aside(const FittedAnswers& fitted, std::vector<std::uint32_t>& sample) {
  const RingSearch search = search_rings(fitted, find_seeds(fitted, sample), sample);
  Mask leaves(fitted.answers.sitting_count());
  for (const KeyUser& user : search.best_of_the_rest.members) leaves[user.sitting] = 1;
  for (const TestedGroup& ring : search.rings) {
    for (const std::uint32_t sitting : followers_of(fitted, ring.group, sample)) leaves[sitting] = 1;
  }
  std::erase_if(sample, [&](std::uint32_t sitting) { return leaves[sitting]; });
  return !search.rings.empty();
}

}  // namespace

std::vector<Traits> abilities_as_traits(const Responses& responses, const Calibration& calibration) {
  const ScoreCurves curves = curves_of(calibration);
  ScorePredictor scores(curves);
  std::vector<Traits> traits;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    scores.predict(responses, s, {});
    traits.emplace_back(Traits::Unit(0) * (scores.ability / calibration.ability_sd));
  }
  return traits;
}

OptionModel learn_option_model(const Answers& answers, OptionCoding coding,
                               std::span<const Traits> abilities) {
  OptionModel model(std::move(coding));
  std::vector<std::uint32_t> sample = draw_sample(answers);
  fit_options(model, answers, sample, abilities);
  if (!answers.has_options()) return model;

  FittedAnswers fitted{model, answers, {abilities.begin(), abilities.end()}};
  for (int round = 0; round < kMostRounds; ++round) {
    fitted.refit(sample);
    const std::vector<std::uint32_t> scored = sample;
    const auto factor = model.factor_count < kTraits - 1 ? find_factor(fitted, scored) : std::vector<float>();
    if (factor.empty() && model.factor_count == 0) break;
    if (!set_rings_aside(fitted, sample) && !factor.empty()) {
      ++model.factor_count;
      for (std::size_t row = 0; row < scored.size(); ++row) {
        fitted.traits[scored[row]][model.factor_count] = factor[row];
      }
    }
    fit_options(model, answers, sample, fitted.traits);
    if (factor.empty()) break;
  }
  return model;
}

FittedAnswers apply_option_model(const OptionModel& model, const Answers& answers,
                                 std::vector<Traits> abilities) {
  FittedAnswers fitted{model, answers, std::move(abilities)};
  if (answers.has_options()) {
    fitted.refit(answers.answering_sittings());
    return fitted;
  }
  // On scores the abilities stand, except where they rest on answers that are left out.
  for (const std::uint32_t sitting : answers.answering_sittings()) {
    if (answers.count(sitting) < answers.responses().answer_count(sitting)) fitted.refit_traits(sitting);
  }
  return fitted;
}

}  // namespace forensics
