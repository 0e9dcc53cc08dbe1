// Person statistics for every sitting of a registered exam. These store nothing.
#include "core/common/checks.hpp"
#include "core/persons/group_fit.hpp"
#include "core/persons/score_fit.hpp"
#include "core/persons/time_fit.hpp"

#include "pg/calibration/store.hpp"
#include "pg/persons/by_sitting.hpp"
#include "pg/persons/results.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {

SQL_FUNCTION(person_estimates) {
  const AbilityMethod method = ability_method(call.required<std::string>(1, "method"));
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const Exam exam = load_exam(registration).exam;
  const Calibration calibration = current_calibration(registration, exam);
  AnswerPattern answers;
  return by_sitting(call, exam, [&](std::size_t sitting, auto emit) {
    answers.assign(exam.responses, sitting, calibration.items);
    const TimePattern times(exam.responses, sitting, calibration.items);
    const Estimate ability = estimate_ability(answers, method, population_of(calibration));
    emit(count(answers.size()), ability.value, ability.standard_error, count(times.size()),
         times.speed().value, times.speed().standard_error);
  });
}

SQL_FUNCTION(person_fit) {
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const Exam exam = load_exam(registration).exam;
  const Calibration calibration = current_calibration(registration, exam);
  const std::vector<GroupFit> group = group_fit(exam.responses);
  AnswerPattern answers;
  return by_sitting(call, exam, [&](std::size_t sitting, auto emit) {
    answers.assign(exam.responses, sitting, calibration.items);
    const TimePattern times(exam.responses, sitting, calibration.items);
    const auto [lz, lz_star] = score_fit(answers, population_of(calibration));
    const auto [guttman, normed_guttman, u3, ht] = group[sitting];
    const auto [chi_square, log_p] = time_chi_square(times);
    emit(count(answers.size()), lz, lz_star, guttman, normed_guttman, u3, ht, count(times.size()), chi_square,
         std::exp(log_p));
  });
}

SQL_FUNCTION(known_item_tests) {
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  const auto names = call.argument<std::optional<std::vector<std::optional<std::string>>>>(1);
  const auto cut_score = call.is_null(2) ? registration.cut_score : call.argument<double>(2);
  if (cut_score) check_level("cut_score", *cut_score);
  const LoadedExam loaded = load_exam(registration);
  const Exam& exam = loaded.exam;
  const Mask known = names ? mark_items(exam, *names) : loaded.known_items;
  if (std::ranges::none_of(known, std::identity())) {
    throw Error(ErrorKind::kInvalidArgument, "no item is listed as known", {},
                "Pass items => '{...}', or register the exam with known_items.");
  }
  const Calibration calibration = current_calibration(registration, exam);
  KnownItemSplit split(calibration, known);
  return by_sitting(call, exam, [&](std::size_t sitting, auto emit) {
    split.assign(exam.responses, sitting);
    known_item_columns(split, cut_score, emit);
  });
}

}  // namespace forensics::pg
