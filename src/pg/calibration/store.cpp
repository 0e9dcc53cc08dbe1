#include <algorithm>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/function.hpp"
#include "pg/calibration/store.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {
namespace {

void forget_estimates(CalibrationRecord& record) {
  std::erase_if(record.items,
                [](const auto& entry) { return !entry.second.holds_score && !entry.second.holds_time; });
  for (auto& [name, item] : record.items) {
    ItemParameters& kept = item.parameters;
    if (!item.holds_score) kept = {kNaN, kNaN, 0, kept.time_discrimination, kept.time_intensity};
    if (!item.holds_time) kept.time_discrimination = kept.time_intensity = kNaN;
  }
}

std::vector<ItemParameters> in_exam_order(const CalibrationRecord& record, const Exam& exam) {
  std::vector<ItemParameters> items;
  for (const std::string& name : exam.item_names) {
    const auto found = record.items.find(name);
    items.push_back(found == record.items.end() ? ItemParameters{} : found->second.parameters);
  }
  return items;
}

void check_bank_names(const CalibrationRecord& record, const Exam& exam) {
  std::vector<std::string> unknown;
  std::ranges::copy_if(exam.item_names, std::back_inserter(unknown),
                       [&](const std::string& name) { return !record.items.contains(name); });
  if (unknown.empty() || record.items.empty()) return;
  if (unknown.size() == exam.item_names.size()) {
    throw Error(
        ErrorKind::kBadData, "the bank has none of the exam's items",
        concat("The exam has items such as ", quote(unknown.front()), ", and the bank such as ",
               quote(record.items.begin()->first), "."),
        "Item ids are compared as text. Load a view of the bank that spells them as the responses do.");
  }
  warn(concat("the bank lacks ", unknown.size(), " of the exam's ", exam.item_names.size(), " items"),
       concat("One is ", quote(unknown.front()),
              ". They are estimated from the responses, on the bank's scale."));
}

}  // namespace

Calibration refresh(CalibrationRecord& record, const Exam& exam) {
  forget_estimates(record);
  const std::vector<ItemParameters> held = in_exam_order(record, exam);
  if (record.bank) {
    check_bank_names(record, exam);
    check_bank_fits(exam.responses, held, *record.bank);
  }
  const Mask sittings = record.use_reference ? exam.is_reference : Mask();
  Calibration calibration = calibrate(exam.responses, sittings, record.summary.options, held);
  if (!calibration.converged) {
    warn("the calibration did not converge",
         "The responses say too little about some parameters. Priors or a simpler model would settle them.");
  }

  record.sitting_count = static_cast<std::int64_t>(chosen_sittings(exam.responses, sittings).size());
  record.summary = calibration;
  record.summary.items.clear();
  for (std::size_t item = 0; item < exam.item_names.size(); ++item)
    record.items[exam.item_names[item]].parameters = calibration.items[item];
  return calibration;
}

StoredCalibration calibration_for(const Registration& registration, const Exam& exam) {
  CalibrationRecord record = read_calibration(registration);
  Calibration calibration = refresh(record, exam);
  return {write_calibration(registration, record), std::move(calibration)};
}

Calibration current_calibration(const Registration& registration, const Exam& exam) {
  CalibrationRecord record = read_calibration(registration);
  return refresh(record, exam);
}

Calibration stored_calibration(const Registration& registration, const Exam& exam, std::int64_t id) {
  const CalibrationRecord record = read_calibration(registration, id);
  Calibration calibration = record.summary;
  calibration.items = in_exam_order(record, exam);
  return calibration;
}

SQL_FUNCTION(calibrate_exam) {
  CalibrationRecord record;
  record.summary.options = {score_model(call.required<std::string>(1, "model")),
                            call.required<bool>(2, "priors")};
  record.use_reference = call.required<bool>(3, "use_reference");
  const bool fixed = call.required<bool>(4, "fixed");
  const Registration registration = lock_exam(call.required<std::string>(0, "exam"));
  refresh(record, load_exam(registration).exam);
  for (auto& [name, item] : record.items) {
    item.holds_score = fixed && item.parameters.has_score_model();
    item.holds_time = fixed && item.parameters.has_time_model();
  }
  return call.result(write_calibration(registration, record));
}

}  // namespace forensics::pg
