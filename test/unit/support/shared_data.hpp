// Real exams and other software's results, read from ../shared when that directory is present.
#pragma once

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"

#define SKIP_WITHOUT_SHARED_DATA() \
  if (!::forensics::has_shared_data()) GTEST_SKIP() << "../shared is absent"

namespace forensics {

bool has_shared_data();

// A CSV file without quoting, by column name. The path is relative to ../shared.
class SharedTable {
 public:
  explicit SharedTable(const std::string& path);

  const std::vector<std::string>& text(const std::string& column) const { return columns_.at(column); }
  // NaN where a field is empty.
  std::vector<double> numbers(const std::string& column) const;

 private:
  std::map<std::string, std::vector<std::string>> columns_;
};

// "licensure", "spatial", "matrices" or "pisa", with no reference. Sittings and items are numbered in order
// of first appearance, which for licensure is the order of its other files.
Exam shared_exam(const std::string& name);

// The licensure vendor's suspects; `kind` is "examinees" or "items".
Mask licensure_suspects(const std::string& kind);

// The parameters that the licensure exam's reference statistics were computed from.
Calibration licensure_reference_calibration();

// The largest difference from a column of the licensure exam's reference statistics, where that has a value.
double gap_from_examinee_reference(const std::string& column, const std::vector<double>& values);

}  // namespace forensics
