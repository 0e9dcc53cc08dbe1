#include "core/detectors/item_shape.hpp"

#include <array>

#include "core/common/interrupt.hpp"
#include "core/detectors/item_spread.hpp"

namespace forensics {
namespace {

// Skewness is far from normal in smaller samples, and fewer items say too little of what is usual.
constexpr double kFewestTimes = 100;
constexpr std::ptrdiff_t kFewestItems = 20;

struct Moments {
  std::array<double, 4> sums{};

  void add(float z) {
    constexpr float kLimit = 3;
    const double value = std::clamp(z, -kLimit, kLimit);
    sums[0] += 1;
    sums[1] += value;
    sums[2] += value * value;
    sums[3] += value * value * value;
  }

  // Of the skewness toward quick times, whose variance in a normal sample is 6 / n.
  ItemScore score() const {
    if (sums[0] < kFewestTimes) return {};
    const double mean = sums[1] / sums[0];
    const double variance = sums[2] / sums[0] - mean * mean;
    const double third = sums[3] / sums[0] - 3 * mean * variance - mean * mean * mean;
    return {-third / std::pow(variance, 1.5) * std::sqrt(sums[0] / 6), sums[0] / 6};
  }
};

}  // namespace

Evidence item_shape(const Responses& responses, const Residuals& residuals) {
  std::vector<Moments> moments(responses.item_count);
  for (std::size_t r = 0; r < responses.size(); ++r) {
    poll_interrupt(r);
    if (responses.score[r] == 1 && !std::isnan(residuals.z[r]))
      moments[responses.item[r]].add(residuals.z[r]);
  }
  std::vector<ItemScore> scores;
  std::ranges::transform(moments, std::back_inserter(scores), &Moments::score);
  if (std::ranges::count_if(scores, [](const ItemScore& score) { return !std::isnan(score.z); }) <
      kFewestItems) {
    scores.assign(scores.size(), {});
  }
  // Honest times lean toward the slow side, so an item must lean the other way to count at all.
  return {.name = "shape",
          .log_p = against_other_items(scores, 0),
          .explain = [](std::size_t /*item*/) -> std::string {
            return "Its right answers include a group of very quick ones, which the other items' do not.";
          }};
}

}  // namespace forensics
