// The simulator, as a set-returning function.
#include "core/common/error.hpp"
#include "core/simulation/administration.hpp"

#include "pg/bridge/function.hpp"

extern "C" {
#include <executor/executor.h>
#include <utils/timestamp.h>
}

namespace forensics::pg {
namespace {

constexpr double kPostgresEpoch = double{POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE} * SECS_PER_DAY;

// Takes a function's arguments, or a row's fields, one after another.
class Settings {
 public:
  explicit Settings(std::span<const NullableDatum> values) : next_(values.begin()) {}

  NullableDatum take(std::string_view name) {
    if (next_->isnull) throw Error(ErrorKind::kInvalidArgument, concat(name, " must not be null"));
    return *next_++;
  }

  template <typename T>
  void read(std::string_view name, T& setting) {
    setting = from_datum<T>(take(name));
  }

  // NULL leaves the setting as it is.
  template <typename T>
  void read_if_given(T& setting) {
    if (!next_->isnull) setting = from_datum<T>(*next_);
    ++next_;
  }

 private:
  std::span<const NullableDatum>::iterator next_;
};

LeakDesign read_leak(NullableDatum row) {
  if (row.isnull) reject_null();
  std::array<NullableDatum, 7> fields{};
  call([&] {
    for (AttrNumber k = 0; k < std::ssize(fields); ++k) {
      fields[k].value = GetAttributeByNum(DatumGetHeapTupleHeader(row.value), static_cast<AttrNumber>(k + 1),
                                          &fields[k].isnull);
    }
  });
  Settings settings(fields);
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

Form read_form(const std::string& name) {
  if (name == "fixed") return Form::kFixed;
  if (name == "linear_on_the_fly") return Form::kLinearOnTheFly;
  if (name == "adaptive") return Form::kAdaptive;
  throw Error(ErrorKind::kInvalidArgument, "unknown form", concat("The value is \"", name, "\"."),
              "Use fixed, linear_on_the_fly or adaptive.");
}

ExamDesign read_design(Settings settings) {
  ExamDesign design;
  settings.read("examinees", design.examinees);
  settings.read("items", design.items);
  design.seed = from_datum<std::int64_t>(settings.take("seed"));
  for (const NullableDatum leak : array_elements(settings.take("leaks").value)) {
    design.leaks.push_back(read_leak(leak));
  }
  settings.read("reference_share", design.reference_share);
  design.form = read_form(from_datum<std::string>(settings.take("form")));
  settings.read_if_given(design.test_length);
  settings.read("shuffled", design.shuffled);
  settings.read("timed", design.timed);
  settings.read("options", design.options);
  settings.read("guessing", design.guessing);
  design.first_day = kPostgresEpoch + DatumGetTimestampTz(settings.take("first_day").value) / 1e6;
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
  const ExamDesign design = read_design(Settings({call.info->args, call.info->args + call.argument_count()}));
  const std::vector<TrueItem> items = draw_items(design);
  std::vector<NullableDatum> behaviours;
  for (const std::string_view name : {"regular", "preknowledge", "guess", "hurry", "memory", "omit"}) {
    behaviours.push_back(to_datum(name));
  }

  ResultSet rows(call);
  administer(design, items, draw_sittings(design), [&](const TrueSitting& sitting, auto responses) {
    const auto taken_at =
        static_cast<TimestampTz>(design.unix_time(sitting.day) - kPostgresEpoch) * USECS_PER_SEC;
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

}  // namespace forensics::pg
