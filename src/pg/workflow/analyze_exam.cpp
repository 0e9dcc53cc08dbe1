// The whole run: table, calibration, analysis, result tables.
#include "core/analysis/analysis.hpp"

#include "pg/bridge/function.hpp"
#include "pg/calibration/store.hpp"
#include "pg/groups/store_groups.hpp"
#include "pg/report/store_report.hpp"
#include "pg/similarity/store_similarity.hpp"
#include "pg/workflow/analysis_options.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {

SQL_FUNCTION(analyze_exam) {
  const Registration exam = lock_exam(call.required<std::string>(0, "exam"));
  const double started_at = unix_seconds_now();

  show_progress(exam, "reading responses");
  const LoadedExam input = load_exam(exam);

  show_progress(exam, "calibrating");
  const StoredCalibration calibration = calibration_for(exam, input.exam);

  AnalysisOptions options = analysis_options(exam, input);
  options.on_stage = [&](std::string_view stage) { show_progress(exam, stage); };
  const Analysis analysis = analyze(input.exam, calibration.calibration, options);

  show_progress(exam, "storing results");
  const Run run = begin_run(exam, input, calibration.id, started_at);
  store_verdicts(run, input.exam, analysis);
  store_groups(run, input.exam, analysis, exam.examinee_fdr);
  store_report(run, input.exam, analysis);
  store_similarity(run, input.exam, analysis.similarity);
  store_quality(run, analysis.findings.limits);
  finish_run(run);
  return call.result(run.id);
}

}  // namespace forensics::pg
