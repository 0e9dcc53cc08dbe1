// The whole analysis of one exam: detectors weigh the evidence, and decisions follow from it.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "core/analysis/decisions.hpp"
#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"
#include "core/detectors/published_tests.hpp"
#include "core/leaks/summary.hpp"
#include "core/rings/similarity.hpp"

namespace forensics {

struct AnalysisOptions {
  double item_fdr = 0.05;
  double examinee_fdr = 0.01;
  Mask known_items{};  // a tip; empty without one
  std::vector<SuppliedKey> leaked_keys{};
  std::function<void(std::string_view stage)> on_stage = [](std::string_view /*stage*/) {};
};

struct Analysis {
  Findings findings;
  std::vector<Verdict> sittings;
  std::vector<Verdict> items;

  std::vector<LeakSummary> leaks;
  // The leak that a watched or flagged row belongs to, counted from 1; 0 for none.
  std::vector<int> leak_of_sitting;
  std::vector<int> leak_of_item;
  std::vector<PublishedTests> published;  // by item
  Similarity similarity;
};

Analysis analyze(const Exam& exam, const Calibration& calibration, const AnalysisOptions& options = {});

}  // namespace forensics
