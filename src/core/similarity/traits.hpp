// Estimates a sitting's traits under the option model, at the mode of their posterior.
#pragma once

#include "core/similarity/option_columns.hpp"

namespace forensics {

// A model applied to an exam's answers.
struct FittedAnswers {
  const OptionModel& model;
  const Answers& answers;
  std::vector<Traits> traits;  // by sitting

  // Only with options.
  std::vector<float> chance{};          // by response: the probability of the answer given
  std::vector<double> log_posterior{};  // by sitting

  mutable OptionColumns scratch{};

  std::span<const float> chances_of(std::size_t sitting) const {
    return {chance.data() + answers.responses().begin(sitting),
            chance.data() + answers.responses().end(sitting)};
  }

  // A sitting's probabilities under these traits. They last until the next use of this object.
  OptionColumns& predict(std::size_t sitting, const Traits& at) const {
    scratch.take(model, answers, sitting);
    scratch.predict(without_lean(at));
    return scratch;
  }

  // Refits the traits of these sittings, and fills in the two vectors above for them. It must follow any
  // change to the model.
  void refit(std::span<const std::uint32_t> sittings);
  void refit_traits(std::uint32_t sitting);
};

// One Newton step from `traits`, counting each of the sitting's responses with its weight. `weights` starts
// at the sitting's first response; if it is empty, all are 1.
Traits improve_traits(const FittedAnswers& fitted, std::size_t sitting, const Traits& traits,
                      std::span<const float> weights = {});

// Writes the probability of each answer that the sitting gave, from its first response on. Returns the log
// posterior of the traits, up to a constant.
double answer_chances(const FittedAnswers& fitted, std::size_t sitting, const Traits& traits,
                      std::span<float> chances);

// Tests whether the sitting leans toward the options that `boost` favours, beyond what any value of its
// traits explains. The result is standard normal if it does not: the signed root of the likelihood ratio,
// with Barndorff-Nielsen's correction. NaN if the boost cannot tell any of its answers apart.
double leaning(const FittedAnswers& fitted, std::size_t sitting, std::span<const float> boost);

}  // namespace forensics
