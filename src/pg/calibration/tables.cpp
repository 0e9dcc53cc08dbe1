#include <algorithm>
#include <array>

#include "core/common/error.hpp"

#include "pg/bridge/choice.hpp"
#include "pg/calibration/tables.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {
namespace {

// In the order of their enumerations.
constexpr std::array<std::string_view, 3> kModels{"rasch", "2pl", "3pl"};
constexpr std::array<std::string_view, 2> kConventions{"difficulty", "intercept"};

double number(const Row& row, int column) { return row.get<std::optional<double>>(column).value_or(kNaN); }

// Everything that tells one calibration from another, bar the items' names.
std::vector<double> contents(const CalibrationRecord& record) {
  std::vector<double> values;
  const auto add = [&](auto... more) { (values.push_back(static_cast<double>(more)), ...); };
  const Calibration& summary = record.summary;
  add(summary.options.model, summary.options.priors, record.use_reference, record.sitting_count,
      summary.ability_mean, summary.ability_sd, summary.speed_mean, summary.speed_sd, summary.log_likelihood);
  if (record.bank) add(record.bank->convention, record.bank->scaling);
  for (const auto& [name, item] : record.items) {
    const auto& [a, b, c, alpha, beta] = item.parameters;
    add(a, b, c, alpha, beta, item.holds_score, item.holds_time);
  }
  return values;
}

bool same(const CalibrationRecord& one, const CalibrationRecord& other) {
  const auto same_number = [](double x, double y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  const auto same_name = [](const auto& x, const auto& y) { return x.first == y.first; };
  return std::ranges::equal(one.items, other.items, same_name) &&
         std::ranges::equal(contents(one), contents(other), same_number);
}

void write_items(const Registration& exam, std::int64_t id, const CalibrationRecord& record) {
  const std::vector<std::pair<std::string, NamedItem>> items(record.items.begin(), record.items.end());
  const auto parameter = [&](double ItemParameters::*member) {
    return [&items, member](std::size_t row) { return items[row].second.parameters.*member; };
  };
  TableWriter("calibrated_items", items.size())
      .constant("exam_id", exam.id)
      .constant("calibration_id", id)
      .column("item", [&](std::size_t row) { return items[row].first; })
      .column("a", parameter(&ItemParameters::discrimination))
      .column("b", parameter(&ItemParameters::difficulty))
      .column("c", parameter(&ItemParameters::guessing))
      .column("alpha", parameter(&ItemParameters::time_discrimination))
      .column("beta", parameter(&ItemParameters::time_intensity))
      .column("score_fixed", [&](std::size_t row) { return items[row].second.holds_score; })
      .column("time_fixed", [&](std::size_t row) { return items[row].second.holds_time; })
      .insert();
}

}  // namespace

ScoreModel score_model(std::string_view name) { return choose<ScoreModel>("model", name, kModels); }
Convention convention(std::string_view name) { return choose<Convention>("convention", name, kConventions); }

CalibrationRecord read_calibration(const Registration& exam, std::optional<std::int64_t> id) {
  CalibrationRecord record;
  query(R"(SELECT calibration_id, use_reference, bank_convention, bank_scaling, sittings, model, priors,
                  ability_mean, ability_sd, speed_mean, speed_sd, log_likelihood, iterations, converged
           FROM forensics.calibrations WHERE exam_id = $1 AND calibration_id = coalesce($2, calibration_id)
           ORDER BY calibration_id DESC LIMIT 1)",
        {exam.id, id}, [&](const Row& row) {
          record.id = row.get<std::int64_t>(0);
          record.use_reference = row.get<bool>(1);
          if (!row.datum(2).isnull) record.bank = {convention(row.get<std::string>(2)), row.get<double>(3)};
          record.sitting_count = row.get<std::int64_t>(4);
          record.summary = {.options = {score_model(row.get<std::string>(5)), row.get<bool>(6)},
                            .items = {},
                            .ability_mean = number(row, 7),
                            .ability_sd = number(row, 8),
                            .speed_mean = number(row, 9),
                            .speed_sd = number(row, 10),
                            .log_likelihood = number(row, 11),
                            .iterations = row.get<std::int32_t>(12),
                            .converged = row.get<bool>(13)};
        });
  if (id && record.id == 0) throw Error(ErrorKind::kNotFound, concat("the exam has no calibration ", *id));
  query(R"(SELECT item, a, b, c, alpha, beta, score_fixed, time_fixed
           FROM forensics.calibrated_items WHERE exam_id = $1 AND calibration_id = $2)",
        {exam.id, record.id}, [&](const Row& row) {
          record.items[row.get<std::string>(0)] = {
              {number(row, 1), number(row, 2), number(row, 3), number(row, 4), number(row, 5)},
              row.get<bool>(6),
              row.get<bool>(7)};
        });
  return record;
}

std::int64_t write_calibration(const Registration& exam, const CalibrationRecord& record) {
  const CalibrationRecord latest = read_calibration(exam);
  if (latest.id != 0 && same(latest, record)) return latest.id;

  const std::int64_t id = latest.id + 1;
  const Calibration& summary = record.summary;
  TableWriter("calibrations", 1)
      .constant("exam_id", exam.id)
      .constant("calibration_id", id)
      .constant("model", kModels.at(static_cast<std::size_t>(summary.options.model)))
      .constant("priors", summary.options.priors)
      .constant("use_reference", record.use_reference)
      .constant(
          "bank_convention",
          unless_empty(record.bank ? kConventions.at(static_cast<std::size_t>(record.bank->convention)) : ""))
      .constant("bank_scaling", record.bank ? record.bank->scaling : kNaN)
      .constant("sittings", record.sitting_count)
      .constant("ability_mean", summary.ability_mean)
      .constant("ability_sd", summary.ability_sd)
      .constant("speed_mean", summary.speed_mean)
      .constant("speed_sd", summary.speed_sd)
      .constant("log_likelihood", summary.log_likelihood)
      .constant("iterations", summary.iterations)
      .constant("converged", summary.converged)
      .insert();
  write_items(exam, id, record);
  return id;
}

}  // namespace forensics::pg
