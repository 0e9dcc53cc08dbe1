#include "core/honest/empirical_null.hpp"

#include <Eigen/Core>
#include <numbers>

#include "core/common/distributions.hpp"

namespace forensics {

Student::Student(double location, double scale, double degrees_of_freedom)
    : location(location),
      scale(scale),
      degrees_of_freedom(degrees_of_freedom),
      log_constant_(log_gamma((degrees_of_freedom + 1) / 2) - log_gamma(degrees_of_freedom / 2) -
                    std::log(degrees_of_freedom * std::numbers::pi) / 2) {}

double Student::log_density(double value, double centre, double width) const {
  const double z = (value - centre) / width;
  return log_constant_ - std::log(width) -
         (degrees_of_freedom + 1) / 2 * std::log(1 + z * z / degrees_of_freedom);
}

double Student::log_upper_tail(double value) const {
  return log_student_upper_tail((value - location) / scale, degrees_of_freedom);
}

double lightest_tail(double count) { return 4 + 6 / std::sqrt(24 / count); }

Student fit_student(std::span<const WeightedValue> values, double least_scale) {
  constexpr double kHeaviestTail = 2.5;
  constexpr double kTailStep = 1.5;
  const auto size = static_cast<Eigen::Index>(values.size());
  Eigen::ArrayXf x(size);
  Eigen::ArrayXf weight(size);
  for (Eigen::Index k = 0; k < size; ++k) {
    x[k] = values[k].value;
    weight[k] = values[k].weight;
  }
  const double total = weight.sum();
  if (total < 1) return {0, least_scale, Student::kCautiousTail};

  double location = (weight * x).sum() / total;
  double scale = std::max(least_scale, std::sqrt((weight * (x - location).square()).sum() / total));
  Student best;
  double best_likelihood = -kInfinity;
  Eigen::ArrayXf pull(size);
  // The likelihood has one peak in the tail's weight, and each fit starts the next.
  for (double freedom = lightest_tail(total); freedom >= kHeaviestTail; freedom /= kTailStep) {
    constexpr int kRounds = 6;
    for (int round = 0; round < kRounds; ++round) {
      pull = weight / (freedom + ((x - location) / scale).square());
      location = (pull * x).sum() / pull.sum();
      scale = std::max<double>(least_scale, std::sqrt((pull * (x - location).square()).sum() / pull.sum()));
    }
    const Student fit(location, scale, freedom);
    const double likelihood =
        total * fit.log_density(location) -
        (freedom + 1) / 2 * (weight * (1 + ((x - location) / scale).square() / freedom).log()).sum();
    if (likelihood <= best_likelihood) break;
    best = fit;
    best_likelihood = likelihood;
  }
  return best;
}

}  // namespace forensics
