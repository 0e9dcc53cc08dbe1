#include "core/calibration/ability.hpp"

#include "core/common/long_vector.hpp"
#include "pg/calibration/store.hpp"
#include "pg/exploration/exploration.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {
namespace {

constexpr std::array<std::string_view, 3> kMeasures{"zrt", "log_rt", "score"};
constexpr std::array<std::string_view, 3> kComparisons{"reference", "all", "auto"};

ZrtMethod read_method(Settings settings) {
  ZrtMethod method;
  settings.read("conditioned", method.conditioned);
  settings.read("comparison", method.comparison, kComparisons);
  settings.read("transform", method.transform, kTransforms);
  settings.read("robust", method.robust);
  settings.read("trimmed", method.trimmed);
  settings.read("rapid_below", method.rapid_below);
  settings.read("outlier_beyond", method.outlier_beyond);
  settings.read("ability_bands", method.ability_bands);
  settings.read("shrunken", method.shrunken);
  return method;
}

}  // namespace

Measure read_measure(const Call& call, int index) {
  return choose<Measure>("measure", call.required<std::string>(index, "measure"), kMeasures);
}

Comparison read_comparison(const Call& call, int index) {
  return choose<Comparison>("comparison", call.required<std::string>(index, "comparison"), kComparisons);
}

Exploration::Exploration(const Call& call)
    : method(read_method(Settings("method", call.info->args[call.argument_count() - 1]))) {
  const Registration registration = find_exam(call.required<std::string>(0, "exam"));
  exam = load_exam(registration).exam;
  if (method.ability_bands <= 1) return;
  const Calibration calibration = current_calibration(registration, exam);
  for (const Estimate ability : estimate_abilities(exam.responses, calibration, AbilityMethod::kEap)) {
    abilities_.push_back(ability.value);
  }
}

std::vector<float> Exploration::values(Measure measure) const {
  if (measure == Measure::kZrt) return zrts().values();
  if (measure == Measure::kLogTime) return exam.responses.log_time;
  std::vector<float> scores = long_vector<float>(exam.responses.size());
  for (std::size_t r = 0; r < scores.size(); ++r) scores[r] = score_of(exam.responses, r);
  return scores;
}

CaseMatrix Exploration::cases(Measure measure, bool complete_cases) const {
  CaseMatrix matrix(exam.responses, values(measure), complete_cases);
  if (matrix.columns() == 0) {
    throw Error(ErrorKind::kBadData, concat("no response has a ", kMeasures[static_cast<int>(measure)]), "",
                "A zRT needs a time, and two different times in its cell of the comparison group.");
  }
  if (matrix.rows() == 0) {
    throw Error(ErrorKind::kBadData, "the exam has no complete cases",
                concat("No sitting has a value for all ", matrix.columns(), " items."),
                "Leave complete_cases false.");
  }
  return matrix;
}

}  // namespace forensics::pg
