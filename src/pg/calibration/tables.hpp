// A calibration as the tables keep it: by item name, since an exam's items come and go.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/calibration/bank.hpp"

#include "pg/workflow/registry.hpp"

namespace forensics::pg {

struct NamedItem {
  ItemParameters parameters;
  // Whether these are given, and so never estimated again.
  bool holds_score = false;
  bool holds_time = false;
};

struct CalibrationRecord {
  std::int64_t id = 0;  // 0 until it is stored
  bool use_reference = true;
  std::optional<BankFormat> bank;
  std::int64_t sitting_count = 0;
  Calibration summary;  // without its items
  std::map<std::string, NamedItem> items;
};

// The one with this id, or else the latest. An exam without any gets an empty record with default settings.
CalibrationRecord read_calibration(const Registration& exam, std::optional<std::int64_t> id = std::nullopt);

// Stores it as the exam's latest, unless that is the same already, and returns the id. The exam must be
// locked.
std::int64_t write_calibration(const Registration& exam, const CalibrationRecord& record);

// These throw on a name that they do not know.
ScoreModel score_model(std::string_view name);
Convention convention(std::string_view name);

}  // namespace forensics::pg
