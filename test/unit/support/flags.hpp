// Runs the analysis on a simulated exam, and sets its flags against the truth.
#pragma once

#include "core/analysis/analysis.hpp"
#include "core/simulation/simulator.hpp"

namespace forensics {

struct FlagCount {
  int planted = 0;
  int right = 0;
  int wrong = 0;

  FlagCount(const std::vector<Verdict>& verdicts, const Mask& truth) {
    for (std::size_t row = 0; row < truth.size(); ++row) {
      planted += truth[row];
      if (verdicts[row].status == Status::kFlagged) ++(truth[row] ? right : wrong);
    }
  }
  double found() const { return static_cast<double>(right) / planted; }
};

inline Analysis analyze_by_default(const Exam& exam) {
  return analyze(exam, calibrate(exam.responses, exam.is_reference));
}

struct Flags {
  explicit Flags(const ExamDesign& design) : Flags(simulate(design)) {}
  explicit Flags(const Simulation& simulation)
      : analysis(analyze_by_default(simulation.exam)),
        examinees(analysis.sittings, simulation.leak_users()),
        items(analysis.items, simulation.leaked_items()) {}

  Analysis analysis;
  FlagCount examinees;
  FlagCount items;
};

}  // namespace forensics
