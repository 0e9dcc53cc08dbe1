// The spread that a statistic really has among honest rows, as a Student distribution. Real exams are
// wider than any model of them, and their tails are heavier.
#pragma once

#include <span>

namespace forensics {

class Student {
 public:
  Student() : Student(0, 1, kCautiousTail) {}
  Student(double location, double scale, double degrees_of_freedom);

  // Where no sample speaks for the tail: a few times as heavy as the normal at one in 10,000.
  static constexpr double kCautiousTail = 30;

  double log_density(double value) const { return log_density(value, location, scale); }
  // The same shape about another centre and with a scale at least as wide.
  double log_density(double value, double centre, double width) const;
  double log_upper_tail(double value) const;

  double location;
  double scale;
  double degrees_of_freedom;

 private:
  double log_constant_;
};

struct WeightedValue {
  float value;
  float weight;
};

// The most degrees of freedom that a sample of this size can vouch for: those whose excess kurtosis is one
// standard error.
double lightest_tail(double count);

// By maximum likelihood, with a scale of at least `least_scale` and no lighter a tail than that.
Student fit_student(std::span<const WeightedValue> values, double least_scale);

}  // namespace forensics
