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

// Guesses are very quick too, and on a short item not quick enough to be set aside. But they do not get rid
// of errors, as knowing the item does.
struct QuickAnswers {
  static constexpr float kQuick = -2;
  double errors = 0;
  double expected_errors = 0;

  bool could_be_known() const { return 2 * errors < expected_errors; }
};

}  // namespace

Evidence item_shape(const Responses& responses, const Residuals& residuals) {
  std::vector<Moments> moments(responses.item_count);
  std::vector<QuickAnswers> quick(responses.item_count);
  for (std::size_t r = 0; r < responses.size(); ++r) {
    poll_interrupt(r);
    if (responses.score[r] == 1 && !std::isnan(residuals.z[r]))
      moments[responses.item[r]].add(residuals.z[r]);
    if (residuals.z[r] < QuickAnswers::kQuick && !std::isnan(residuals.p[r])) {
      quick[responses.item[r]].errors += responses.score[r] == 0;
      quick[responses.item[r]].expected_errors += 1 - residuals.p[r];
    }
  }
  std::vector<ItemScore> scores;
  std::ranges::transform(moments, std::back_inserter(scores), &Moments::score);
  if (std::ranges::count_if(scores, [](const ItemScore& score) { return !std::isnan(score.z); }) <
      kFewestItems) {
    scores.assign(scores.size(), {});
  }
  // Honest times lean toward the slow side, so an item must lean the other way to count at all.
  std::vector<double> log_p = against_other_items(scores, 0);
  for (std::size_t j = 0; j < log_p.size(); ++j) {
    if (log_p[j] < 0 && !quick[j].could_be_known()) log_p[j] = 0;
  }
  return {.name = "shape", .log_p = std::move(log_p), .explain = [](std::size_t /*item*/) -> std::string {
            return "Its right answers include a group of very quick ones, which the other items' do not.";
          }};
}

}  // namespace forensics
