#include "core/detectors/overall_speed.hpp"

#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/median.hpp"
#include "core/honest/empirical_null.hpp"

namespace forensics {

namespace {

constexpr std::size_t kFewestSittings = 30;

// A time limit bunches the slow side, so only the fast side says how far honest speed reaches. Its ninth
// decile is far enough out to show that, and far enough in that a few cheaters hardly move it.
Student null_of(std::vector<double> speeds) {
  constexpr double kDecile = 0.9;
  constexpr double kLeastSpread = 0.05;
  std::ranges::sort(speeds);
  const double centre = quantile_of(speeds, 0.5);
  const double spread = (quantile_of(speeds, kDecile) - centre) / normal_quantile(kDecile);
  // A spread taken from so few of the sittings is itself unsure.
  const double freedom = 1 / (1 / Student::kCautiousTail + 5 / static_cast<double>(speeds.size()));
  return {centre, std::max(spread, kLeastSpread), freedom};
}

}  // namespace

Evidence overall_speed(const std::vector<float>& pace, const Mask& is_reference) {
  std::vector<double> everyone;
  std::vector<double> reference;
  for (std::size_t s = 0; s < pace.size(); ++s) {
    if (std::isnan(pace[s])) continue;
    everyone.push_back(-pace[s]);
    if (is_reference[s]) reference.push_back(-pace[s]);
  }
  Student null;
  std::vector<double> log_p(pace.size(), kNaN);
  if (everyone.size() >= kFewestSittings) {
    null = null_of(everyone);
    if (reference.size() >= kFewestSittings) {
      // A later cohort may be faster or more varied than the reference, and that is nobody's fault.
      const Student clean = null_of(reference);
      null = {std::max(clean.location, null.location), std::max(clean.scale, null.scale),
              clean.degrees_of_freedom};
    }
    for (std::size_t s = 0; s < pace.size(); ++s) {
      if (!std::isnan(pace[s])) log_p[s] = null.log_upper_tail(-pace[s]);
    }
  }
  return {.name = "speed",
          .log_p = std::move(log_p),
          .explain =
              [pace, usual = null.location](std::size_t s) {
                return concat(
                    "Took ", std::lround(100 * std::exp(pace[s] + usual)),
                    "% of the usual time over the whole test, which honest examinees sometimes do.");
              },
          // It takes nothing from the flags, and so can weigh as much as the two main lines together.
          .weight = 2 * kMainWeight,
          .can_flag = false};
}

}  // namespace forensics
