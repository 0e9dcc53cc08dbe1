#include "core/data/times.hpp"

#include <algorithm>
#include <bit>
#include <iomanip>
#include <numeric>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// Counts floats by their upper 16 bits, which gives quantiles to within 1% in one pass.
class TimeHistogram {
 public:
  explicit TimeHistogram(std::span<const float> seconds) {
    std::vector<std::uint32_t> counts(1 << 16);
    for (std::size_t r = 0; r < seconds.size(); ++r) {
      poll_interrupt(r);
      ++counts[bin(seconds[r])];
    }
    // Bin 0 holds the zeros.
    std::partial_sum(counts.begin() + 1, counts.begin() + bin(HUGE_VALF), std::back_inserter(at_most_));
    for (std::uint32_t b = bin(-0.0F) + 1; b < bin(-HUGE_VALF); ++b) {
      negative_ += counts[b];
      negative_values_ += counts[b] > 0;
    }
  }

  double positive() const { return at_most_.back(); }
  double negative() const { return negative_; }
  int negative_values() const { return negative_values_; }

  // Of the positive, finite times.
  double quantile(double share) const {
    const auto b = std::ranges::lower_bound(at_most_, share * positive()) - at_most_.begin() + 1;
    return std::bit_cast<float>(static_cast<std::uint32_t>(b) << 16);
  }

 private:
  static std::uint32_t bin(float value) { return std::bit_cast<std::uint32_t>(value) >> 16; }

  std::vector<std::uint32_t> at_most_;
  double negative_ = 0;
  int negative_values_ = 0;
};

[[noreturn]] void reject(const char* likeness, const std::string& detail, const char* unit) {
  throw Error(
      ErrorKind::kBadData, concat("response times look like ", likeness), detail,
      concat("Register the exam with rt_unit => '", unit, "', or with 'seconds' if they are seconds."));
}

}  // namespace

void check_time_scale(std::span<const float> seconds, bool unit_is_declared) {
  constexpr double kFewestToJudge = 100;
  const TimeHistogram times(seconds);
  if (times.positive() + times.negative() < kFewestToJudge) return;

  // Codes for a missing time take a few negative values; logarithms and residuals take many.
  if (times.negative() > 0.1 * times.positive() && times.negative_values() > 10) {
    throw Error(ErrorKind::kBadData, "response times look like logarithms",
                concat(std::lround(times.negative()), " of them are negative."),
                "Register a column of raw times, or declare rt_unit => 'log seconds'.");
  }
  if (times.positive() < kFewestToJudge) return;

  const double median = times.quantile(0.5);
  const std::string typical =
      concat("The median time is about ", std::setprecision(median < 100 ? 2 : 9), median);
  // No one answers in a tenth of a second, or spends a day on each item.
  if (unit_is_declared) {
    if (median > 0.1 && median < 86400) return;
    throw Error(ErrorKind::kBadData, "response times are not in the declared unit", typical + " seconds.",
                "Correct rt_unit.");
  }

  // Real times have a long right tail: at a log SD as small as 0.25, the 99th percentile is 1.8 medians.
  // Their logarithms have none, and stay below 12 even for milliseconds.
  const double high = times.quantile(0.99);
  if (median < 12 && high < 1.6 * median && high > median) {
    reject("logarithms", concat(typical, ", and 99% are under ", std::setprecision(2), high, "."),
           "log seconds");
  }
  // Few tests have items that typically take under two seconds, or over a quarter of an hour.
  if (median >= 1000) reject("milliseconds", typical + ".", "milliseconds");
  if (median < 2) reject("minutes", typical + ".", "minutes");
}

}  // namespace forensics
