#include "core/simulation/design.hpp"

#include <algorithm>

#include "core/common/checks.hpp"

namespace forensics {
namespace {

void check_size(const ExamDesign& design) {
  check_range("examinees", design.examinees, 1, 5e6);
  check_range("items", design.items, 1, 50'000);
  check_range("test_length", design.length(), design.form == Form::kFixed ? design.items : 1, design.items);
  check_range("examinees times test_length", static_cast<double>(design.examinees) * design.length(), 1, 1e9);
  check_range("options", design.options, 2, 26);
  check_range("days", design.days, 0, 36'500);
  check_range("first_day, in Unix seconds,", design.first_day, -1e10, 1e11);
  check_range("centres", design.centres, 1, 100'000);
  check_range("schools", design.schools, 1, 100'000);
  check_range("time_factors", design.time_factors, 0, 20);
}

void check_behaviour(const ExamDesign& design) {
  check_probability("guessing", design.guessing);
  check_probability("reference_share", design.reference_share);
  check_range("ability_speed_correlation", design.ability_speed_correlation, -1, 1);
  check_probability("time_factor_share", design.time_factor_share);
  check_range("wrong_answer_delay", design.wrong_answer_delay, -2, 2);
  check_range("time_spread_sd", design.time_spread_sd, 0, 0.5);
  check_probability("pause_rate", design.pause_rate);
  check_probability("rapid_guessers", design.rapid_guessers);
  check_probability("end_guessers", design.end_guessers);
  check_probability("end_hurriers", design.end_hurriers);
  check_probability("extra_time", design.extra_time);
  check_probability("retakers", design.retakers);
  check_range("later_ability", design.later_ability, -5, 5);
  check_range("later_speed", design.later_speed, -5, 5);
  check_probability("misconceptions", design.misconceptions);
  check_probability("omit_rate", design.omit_rate);
}

void check_leaks(const ExamDesign& design) {
  check_range("the number of leaks", design.leaks.size(), 0, 100);
  int unleaked = design.items;
  for (const LeakDesign& leak : design.leaks) {
    check_range("a leak's items", leak.items, 0, unleaked);
    unleaked -= leak.items;
    check_probability("a leak's share", leak.share);
    check_range("speed_gain", leak.speed_gain, -5, 5);
    check_probability("recall", leak.recall);
    check_probability("key_errors", leak.key_errors);
    check_range("start_day", leak.start_day, 0, design.days);
    if (leak.centre) check_range("a leak's centre", *leak.centre, 1, design.centres);
  }
}

}  // namespace

int ExamDesign::length() const {
  return test_length.value_or(form == Form::kFixed ? items : std::max(1, items / 4));
}

double ExamDesign::unix_time(double day) const { return std::floor(first_day + day * 86'400); }

ExamDesign ExamDesign::textbook() const {
  ExamDesign plain = *this;
  plain.ability_speed_correlation = 0;
  plain.time_factors = 0;
  plain.wrong_answer_delay = 0;
  plain.time_spread_sd = 0;
  plain.pause_rate = 0;
  return plain;
}

void check_design(const ExamDesign& design) {
  check_size(design);
  check_behaviour(design);
  check_leaks(design);
}

}  // namespace forensics
