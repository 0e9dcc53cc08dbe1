#include "core/drill/drill.hpp"

#include "pg/bridge/settings.hpp"
#include "pg/calibration/store.hpp"
#include "pg/workflow/analysis_options.hpp"

namespace forensics::pg {

SQL_FUNCTION(drill_exam) {
  std::string name;
  PlantedLeak leak;
  std::int32_t trials = 0;
  std::int64_t seed = 0;
  Settings settings(call);
  settings.read("exam", name);
  settings.read("items", leak.items);
  settings.read("share", leak.share);
  settings.read("speed_gain", leak.speed_gain);
  settings.read("recall", leak.recall);
  settings.read("trials", trials);
  settings.read("seed", seed);

  const Registration exam = find_exam(name);
  const LoadedExam input = load_exam(exam);
  ResultSet rows(call);
  std::int32_t number = 0;
  for (const auto& [users, items] : drill(input.exam, current_calibration(exam, input.exam),
                                          analysis_options(exam, input), leak, trials, seed)) {
    rows.add(++number, users.planted, users.found, users.false_flags, items.planted, items.found,
             items.false_flags);
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
