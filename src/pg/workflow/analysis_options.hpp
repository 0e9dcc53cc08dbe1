// An exam's registered settings, as the analysis takes them.
#pragma once

#include "core/analysis/analysis.hpp"

#include "pg/similarity/leaked_keys.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {

inline AnalysisOptions analysis_options(const Registration& exam, const LoadedExam& input) {
  AnalysisOptions options;
  options.item_fdr = exam.item_fdr;
  options.examinee_fdr = exam.examinee_fdr;
  options.known_items = input.known_items;
  options.leaked_keys = load_leaked_keys(exam, input.exam);
  return options;
}

}  // namespace forensics::pg
