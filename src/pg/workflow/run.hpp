// The record of one run, to which its result tables refer.
#pragma once

#include "core/data/exam_builder.hpp"

#include "pg/workflow/registry.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {

struct Run {
  std::int32_t exam_id = 0;
  std::int64_t id = 0;
  std::int64_t base_id = 0;               // the full analysis that it builds on, which may be itself
  std::vector<std::int64_t> sitting_ids;  // by sitting; results hold these, never real ids

  // A writer for a result table, with exam_id and run_id filled in.
  TableWriter table(const std::string& name, std::size_t row_count) const {
    return TableWriter(name, row_count).constant("exam_id", exam_id).constant("run_id", id);
  }
};

// Shows the stage in the view run_progress, until the current SQL function returns or fails.
void show_progress(const Registration& exam, std::string_view stage);

double unix_seconds_now();

// New sittings get their ids in random order, so that an id says nothing of the real one.
std::vector<std::int64_t> identify_sittings(std::int32_t exam_id, const Exam& exam);

// Records a run, with the flaws in its input. Its sittings are identified, unless their ids are given.
Run begin_run(const Registration& exam, const LoadedExam& input, std::int64_t calibration_id,
              double started_at, std::vector<std::int64_t> sitting_ids = {});

// Adds to the run's rows of data_quality.
void store_quality(const Run& run, const std::vector<QualityFinding>& findings);

// Makes it the run that the views show.
void finish_run(const Run& run);

}  // namespace forensics::pg
