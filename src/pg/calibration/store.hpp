// Gives an analysis its exam's calibration.
//
// The latest stored calibration supplies the settings and any fixed parameters. Everything else is estimated
// from the responses as they are now, so no result depends on when an earlier estimate was made.
#pragma once

#include "core/data/exam.hpp"

#include "pg/calibration/tables.hpp"

namespace forensics::pg {

struct StoredCalibration {
  std::int64_t id = 0;
  Calibration calibration;
};

// Stores it, unless it equals the latest. The exam must be locked.
StoredCalibration calibration_for(const Registration& registration, const Exam& exam);

// The same calibration, for a call that stores nothing.
Calibration current_calibration(const Registration& registration, const Exam& exam);

// A stored one, unchanged. Items that it does not know have no parameters.
Calibration stored_calibration(const Registration& registration, const Exam& exam, std::int64_t id);

// Estimates whatever the record does not hold fixed, and updates it. Throws if a bank does not fit.
Calibration refresh(CalibrationRecord& record, const Exam& exam);

}  // namespace forensics::pg
