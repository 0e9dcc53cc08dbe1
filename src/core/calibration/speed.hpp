// Estimates speed from log times by maximum likelihood: van der Linden & Belov's equations 7 and 8.
#pragma once

#include <span>

#include "core/calibration/calibration.hpp"
#include "core/calibration/estimate.hpp"

namespace forensics {

// One person's times on items of known parameters, reduced to their sufficient statistics.
class TimePattern {
 public:
  TimePattern() = default;
  // A sitting's times on the items marked in `use`, or on all if it is empty.
  TimePattern(const Responses& responses, std::size_t sitting, std::span<const ItemParameters> items,
              const Mask& use = {});

  // A missing time, or an item without time parameters, is left out.
  void add(const ItemParameters& item, double log_time) {
    if (!item.has_time_model() || std::isnan(log_time)) return;
    const double weight = item.time_discrimination * item.time_discrimination;
    const double saved = item.time_intensity - log_time;
    ++size_;
    precision_ += weight;
    saved_ += weight * saved;
    squares_ += weight * saved * saved;
  }

  std::size_t size() const { return size_; }
  Estimate speed() const {
    return size_ == 0 ? Estimate{} : Estimate{saved_ / precision_, 1 / std::sqrt(precision_)};
  }
  // The sum of squared time residuals at that speed.
  double squared_residuals() const { return std::max(squares_ - saved_ * saved_ / precision_, 0.0); }

 private:
  std::size_t size_ = 0;
  double precision_ = 0;
  double saved_ = 0;
  double squares_ = 0;
};

// Every sitting's, on the items marked in `use`, or on all if it is empty.
std::vector<Estimate> estimate_speeds(const Responses& responses, const Calibration& calibration,
                                      const Mask& use = {});

}  // namespace forensics
