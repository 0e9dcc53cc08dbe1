// An item's parameters in van der Linden & Belov's models, and the two formulas that use them.
#pragma once

#include "core/common/distributions.hpp"

namespace forensics {

// Equation 2, in the logistic metric (D = 1).
inline double p_correct(double ability, double discrimination, double difficulty, double guessing) {
  return guessing + (1 - guessing) * logistic(discrimination * (ability - difficulty));
}

// The standardised log time of equations 4 to 6. Negative is fast.
inline double time_residual(double log_time, double speed, double time_discrimination,
                            double time_intensity) {
  return time_discrimination * (log_time - (time_intensity - speed));
}

// No parameter of any real item is larger, and sums of their squares stay finite.
inline constexpr double kLargestParameter = 1e4;

// NaN marks parameters that the data could not give.
struct ItemParameters {
  double discrimination = kNaN;       // a
  double difficulty = kNaN;           // b
  double guessing = 0;                // c
  double time_discrimination = kNaN;  // alpha
  double time_intensity = kNaN;       // beta

  bool has_score_model() const { return !std::isnan(discrimination); }
  bool has_time_model() const { return !std::isnan(time_discrimination); }

  double p_correct(double ability) const {
    return forensics::p_correct(ability, discrimination, difficulty, guessing);
  }
  double time_residual(double log_time, double speed) const {
    return forensics::time_residual(log_time, speed, time_discrimination, time_intensity);
  }
};

}  // namespace forensics
