#include "support/shared_data.hpp"

#include <filesystem>
#include <fstream>
#include <numeric>
#include <sstream>
#include <unordered_map>

namespace forensics {
namespace {

constexpr std::string_view kRoot = "../shared";

// Numbers names in order of first appearance.
struct Numbering {
  std::uint32_t operator()(const std::string& name) {
    const auto [entry, is_new] = numbers.try_emplace(name, names.size());
    if (is_new) names.push_back(name);
    return entry->second;
  }

  std::unordered_map<std::string, std::uint32_t> numbers;
  std::vector<std::string> names;
};

}  // namespace

bool has_shared_data() { return std::filesystem::exists(std::filesystem::path(kRoot) / "data"); }

SharedTable::SharedTable(const std::string& path) {
  std::ifstream file(std::filesystem::path(kRoot) / path);
  std::vector<std::vector<std::string>*> columns;
  for (std::string line; std::getline(file, line);) {
    std::erase(line, '\r');
    std::istringstream fields(line + ',');
    const bool is_header = columns.empty();
    std::size_t column = 0;
    for (std::string field; std::getline(fields, field, ',');) {
      if (is_header) {
        columns.push_back(&columns_[field]);
      } else {
        columns.at(column++)->push_back(field);
      }
    }
  }
}

std::vector<double> SharedTable::numbers(const std::string& column) const {
  std::vector<double> values;
  for (const std::string& field : text(column)) values.push_back(field.empty() ? kNaN : std::stod(field));
  return values;
}

Exam shared_exam(const std::string& name) {
  const SharedTable table("data/" + name + "/responses.csv");
  const std::vector<double> scores = table.numbers("score");
  const std::vector<double> times = table.numbers("rt");
  const std::vector<std::string>& choices = table.text("choice");

  Numbering examinees;
  Numbering items;
  std::vector<std::map<std::uint32_t, std::size_t>> rows;  // by sitting, then item
  for (std::size_t row = 0; row < scores.size(); ++row) {
    const std::uint32_t sitting = examinees(table.text("examinee")[row]);
    rows.resize(examinees.names.size());
    rows[sitting][items(table.text("item")[row])] = row;
  }

  Exam exam;
  Responses& responses = exam.responses;
  responses.item_count = items.names.size();
  std::vector<Numbering> options(responses.item_count);
  for (const auto& sitting : rows) {
    for (const auto& [item, row] : sitting) {
      const bool answered = !std::isnan(scores[row]);
      responses.item.push_back(item);
      responses.score.push_back(answered ? static_cast<std::int8_t>(scores[row]) : kUnanswered);
      responses.log_time.push_back(answered && times[row] > 0 ? std::log(times[row]) : kNoTime);
      responses.choice.push_back(choices[row].empty() ? kNoChoice : options[item](choices[row]));
    }
    responses.start.push_back(responses.item.size());
  }
  if (std::ranges::all_of(choices, &std::string::empty)) {
    responses.choice.clear();
  } else {
    for (const Numbering& numbering : options) exam.option_names.push_back(numbering.names);
  }
  exam.examinee.resize(rows.size());
  std::iota(exam.examinee.begin(), exam.examinee.end(), 0);
  exam.is_reference.assign(rows.size(), 0);
  exam.examinee_names = examinees.names;
  exam.item_names = items.names;
  return exam;
}

Mask licensure_suspects(const std::string& kind) {
  const std::vector<double> suspected = SharedTable("data/licensure/" + kind + ".csv").numbers("suspected");
  return {suspected.begin(), suspected.end()};
}

Calibration licensure_reference_calibration() {
  const SharedTable table("reference/item_parameters.csv");
  const std::vector<double> a = table.numbers("a");
  const std::vector<double> b = table.numbers("b");
  const std::vector<double> alpha = table.numbers("alpha");
  const std::vector<double> beta = table.numbers("beta");
  Calibration calibration;
  for (std::size_t item = 0; item < a.size(); ++item)
    calibration.items.push_back({a[item], b[item], 0, alpha[item], beta[item]});
  return calibration;
}

double gap_from_examinee_reference(const std::string& column, const std::vector<double>& values) {
  const std::vector<double> reference = SharedTable("reference/examinee_statistics.csv").numbers(column);
  double gap = 0;
  for (std::size_t sitting = 0; sitting < reference.size(); ++sitting) {
    if (std::isnan(values.at(sitting))) return kInfinity;
    gap = std::fmax(gap, std::abs(values[sitting] - reference[sitting]));
  }
  return gap;
}

}  // namespace forensics
