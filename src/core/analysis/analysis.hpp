// The whole analysis of one exam: detectors weigh the evidence, and decisions follow from it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/evidence.hpp"
#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"

namespace forensics {

enum class Status : std::uint8_t { kClear, kWatch, kFlagged, kNotAssessable };

// The decision on one sitting or item. Numbers are NaN where it is not assessable.
struct Verdict {
  Status status = Status::kNotAssessable;
  double log_p = kNaN;
  double q_value = kNaN;
  std::string reason;
};

struct AnalysisOptions {
  double item_fdr = 0.05;
  double examinee_fdr = 0.01;
  std::function<void(std::string_view stage)> on_stage = [](std::string_view /*stage*/) {};
};

struct Analysis {
  Findings findings;
  std::vector<Verdict> sittings;
  std::vector<Verdict> items;
};

Analysis analyze(const Exam& exam, const Calibration& calibration, const AnalysisOptions& options = {});

}  // namespace forensics
