// An exam with its option model learned and applied, and a way to plant shared answers in one.
#pragma once

#include "core/common/random.hpp"
#include "core/rings/honest_options.hpp"
#include "core/simulation/simulator.hpp"

namespace forensics {

struct FittedExam {
  explicit FittedExam(Exam source)
      : exam(std::move(source)),
        calibration(calibrate(exam.responses, {})),
        abilities(abilities_as_traits(exam.responses, calibration)),
        answers(exam, code_options(exam.responses), calibration.items),
        model(learn_option_model(answers, code_options(exam.responses), abilities)),
        fitted(apply_option_model(model, answers, abilities)) {}
  FittedExam(const FittedExam&) = delete;

  Exam exam;
  Calibration calibration;
  std::vector<Traits> abilities;
  Answers answers;
  OptionModel model;
  FittedAnswers fitted;
};

// Gives the copier this share of the source's answers, on the items that both took.
inline void copy_answers(Exam& exam, std::size_t source, std::size_t copier, double share, Random& random) {
  Responses& all = exam.responses;
  for (std::uint32_t to = all.begin(copier); to < all.end(copier); ++to) {
    const auto end = all.item.begin() + all.end(source);
    const auto found = std::find(all.item.begin() + all.begin(source), end, all.item[to]);
    if (found == end || !random.chance(share)) continue;
    all.score[to] = all.score[found - all.item.begin()];
    if (!all.choice.empty()) all.choice[to] = all.choice[found - all.item.begin()];
  }
}

}  // namespace forensics
