// Which items a sitting spent unusually little or much time on. People who work together, or from one key,
// share this profile.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace forensics {

class TimeProfiles {
 public:
  TimeProfiles() = default;
  // By response: standardised log times with the sitting's pace and the honest factors taken out; NaN where
  // there is none.
  explicit TimeProfiles(std::span<const float> residuals) : residuals_(residuals) {}

  bool empty() const { return residuals_.empty(); }

  // Limited, so that two breaks on one item do not count as a likeness. 0 where there is no time.
  double at(std::size_t response) const {
    constexpr float kLimit = 3;
    return empty() || std::isnan(residuals_[response]) ? 0
                                                       : std::clamp(residuals_[response], -kLimit, kLimit);
  }

 private:
  std::span<const float> residuals_;
};

// The correlation about 0 of paired time residuals. Pairs with a 0 are left out.
class ProfileLikeness {
 public:
  void add(double first, double second) {
    if (first == 0 || second == 0) return;
    ++count_;
    product_ += first * second;
    first_squares_ += first * first;
    second_squares_ += second * second;
  }

  // About standard normal for unrelated profiles (Fisher's z); NaN with too few times.
  double z() const {
    constexpr std::size_t kFewest = 10;
    if (count_ < kFewest) return std::nan("");
    const double correlation = product_ / std::sqrt(first_squares_ * second_squares_);
    return std::atanh(std::clamp(correlation, -0.999, 0.999)) * std::sqrt(count_ - 3);
  }

 private:
  std::size_t count_ = 0;
  double product_ = 0;
  double first_squares_ = 0;
  double second_squares_ = 0;
};

}  // namespace forensics
