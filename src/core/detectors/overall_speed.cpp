#include "core/detectors/overall_speed.hpp"

#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/honest/empirical_null.hpp"

namespace forensics {

Evidence overall_speed(const std::vector<float>& pace, const Mask& is_reference) {
  constexpr std::size_t kFewestSittings = 30;
  constexpr double kLeastSpread = 0.05;
  std::vector<WeightedValue> everyone;
  std::vector<WeightedValue> reference;
  for (std::size_t s = 0; s < pace.size(); ++s) {
    if (std::isnan(pace[s])) continue;
    everyone.push_back({-pace[s], 1});
    if (is_reference[s]) reference.push_back(everyone.back());
  }
  Student null = fit_student(everyone, kLeastSpread);
  if (reference.size() >= kFewestSittings) {
    // A cohort that is faster as a whole moves the centre with it.
    const double centre = null.location;
    null = fit_student(reference, kLeastSpread);
    null.location = std::max(null.location, centre);
  }

  std::vector<double> log_p(pace.size(), kNaN);
  for (std::size_t s = 0; s < pace.size() && everyone.size() >= kFewestSittings; ++s) {
    if (!std::isnan(pace[s])) log_p[s] = null.log_upper_tail(-pace[s]);
  }
  return {.name = "speed",
          .log_p = std::move(log_p),
          .explain =
              [pace, usual = null.location](std::size_t s) {
                return concat(
                    "Took ", std::lround(100 * std::exp(pace[s] + usual)),
                    "% of the usual time over the whole test, which honest examinees sometimes do.");
              },
          .can_flag = false};
}

}  // namespace forensics
