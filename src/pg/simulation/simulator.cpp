// The simulators, as set-returning functions.
#include "core/simulation/administration.hpp"
#include "core/simulation/experiment.hpp"

#include "pg/bridge/settings.hpp"
#include "pg/bridge/timestamp.hpp"

namespace forensics::pg {
namespace {

constexpr std::array<std::string_view, 3> kForms{"fixed", "linear_on_the_fly", "adaptive"};

LeakDesign read_leak(Settings settings) {
  LeakDesign leak;
  settings.read("a leak's items", leak.items);
  settings.read("a leak's share", leak.share);
  settings.read("speed_gain", leak.speed_gain);
  settings.read("recall", leak.recall);
  settings.read("key_errors", leak.key_errors);
  settings.read("start_day", leak.start_day);
  settings.read_if_given(leak.centre);
  return leak;
}

ExamDesign read_design(Settings settings) {
  ExamDesign design;
  settings.read("examinees", design.examinees);
  settings.read("items", design.items);
  design.seed = from_datum<std::int64_t>(settings.take("seed"));
  for (const NullableDatum leak : array_elements(settings.take("leaks").value)) {
    design.leaks.push_back(read_leak(Settings("a leak", leak)));
  }
  settings.read("reference_share", design.reference_share);
  settings.read("form", design.form, kForms);
  settings.read_if_given(design.test_length);
  settings.read("shuffled", design.shuffled);
  settings.read("timed", design.timed);
  settings.read("options", design.options);
  settings.read("guessing", design.guessing);
  design.first_day = unix_seconds_of(settings.take("first_day").value);
  settings.read("days", design.days);
  settings.read("centres", design.centres);
  settings.read("schools", design.schools);
  settings.read("rapid_guessers", design.rapid_guessers);
  settings.read("end_guessers", design.end_guessers);
  settings.read("end_hurriers", design.end_hurriers);
  settings.read("extra_time", design.extra_time);
  settings.read("retakers", design.retakers);
  settings.read("later_ability", design.later_ability);
  settings.read("later_speed", design.later_speed);
  settings.read("misconceptions", design.misconceptions);
  settings.read("omit_rate", design.omit_rate);
  if (from_datum<bool>(settings.take("textbook"))) design = design.textbook();
  settings.read_if_given(design.ability_speed_correlation);
  settings.read_if_given(design.time_factors);
  settings.read_if_given(design.time_factor_share);
  settings.read_if_given(design.wrong_answer_delay);
  settings.read_if_given(design.time_spread_sd);
  settings.read_if_given(design.pause_rate);
  check_design(design);
  return design;
}

// SQL counts from 1.
std::optional<std::int32_t> number(std::int64_t index, bool known = true) {
  return known ? std::optional<std::int32_t>(index + 1) : std::nullopt;
}

NullableDatum real(double value) { return {Float4GetDatum(static_cast<float>(value)), false}; }

// To the millisecond, as a test driver logs it.
double seconds(double log_time) { return std::max(1.0, std::round(1000 * std::exp(log_time))) / 1000; }

}  // namespace

SQL_FUNCTION(simulate_exam) {
  const ExamDesign design = read_design(Settings(call));
  const std::vector<TrueItem> items = draw_items(design);
  std::vector<NullableDatum> behaviours;
  for (const std::string_view name : {"regular", "preknowledge", "guess", "hurry", "memory", "omit"}) {
    behaviours.push_back(to_datum(name));
  }

  ResultSet rows(call);
  administer(design, items, draw_sittings(design), [&](const TrueSitting& sitting, auto responses) {
    const NullableDatum taken_at = timestamp_of(design.unix_time(sitting.day));
    for (const SimulatedResponse& response : responses) {
      const TrueItem& item = items[response.item];
      const ItemParameters& truth = item.parameters;
      const bool answered = response.behaviour != Behaviour::kOmit;
      rows.add(number(sitting.examinee), sitting.attempt, number(response.item), number(response.position),
               NullableDatum{Int32GetDatum(response.correct), !answered}, number(response.choice, answered),
               answered && design.timed ? seconds(response.log_time) : kNaN, taken_at, number(sitting.centre),
               number(sitting.school), sitting.is_reference, behaviours[static_cast<int>(response.behaviour)],
               number(sitting.leak, sitting.leak != kNoLeak), number(item.leak, item.leak != kNoLeak),
               number(item.key), real(sitting.ability), real(sitting.speed), real(truth.discrimination),
               real(truth.difficulty), real(truth.guessing), real(truth.time_discrimination),
               real(truth.time_intensity));
    }
  });
  return ResultSet::done();
}

SQL_FUNCTION(simulate_experiment) {
  constexpr std::array<std::string_view, 3> kConditions{"control", "item_only", "item_and_answer"};
  ResultSet rows(call);
  for (const ExperimentResponse& response : simulate_experiment(call.required<std::int64_t>(0, "seed"))) {
    rows.add(response.examinee, kConditions[static_cast<int>(response.condition)],
             response.condition == Condition::kControl, response.item, response.disclosed,
             std::int32_t{response.correct}, seconds(response.log_time));
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
