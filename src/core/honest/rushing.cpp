#include "core/honest/rushing.hpp"

#include "core/common/interrupt.hpp"
#include "core/honest/score_predictor.hpp"

namespace forensics {
namespace {

// A few honest sittings in a hundred have an ending this odd. Losing that ending costs little.
constexpr float kRushedZ = 3;
constexpr std::size_t kShortestEnding = 3;
constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

// Departures from the expected, and their variance, summed over a run of responses.
struct Run {
  float total = 0;
  float variance = 0;

  void operator+=(Run other) {
    total += other.total;
    variance += other.variance;
  }
};

float shortfall_of(Run ending, Run all) {
  return all.variance > 0 ? all.total * ending.variance / all.variance - ending.total : 0;
}

// The length of the ending that falls furthest below the rest, in standard errors; 0 if none falls far.
// `runs` has the last response first.
std::size_t lowest_ending(const std::vector<Run>& runs) {
  Run all;
  for (const Run run : runs) all += run;
  Run ending;
  float lowest = kRushedZ * kRushedZ;
  std::size_t found = 0;
  for (std::size_t length = 1; length <= runs.size() / 2; ++length) {
    ending += runs[length - 1];
    const float shortfall = shortfall_of(ending, all);
    const float variance = ending.variance * (1 - ending.variance / all.variance);
    if (length < kShortestEnding || shortfall <= 0 || !(variance > 0) ||
        shortfall * shortfall <= lowest * variance)
      continue;
    lowest = shortfall * shortfall / variance;
    found = length;
  }
  return found;
}

float ending_shortfall(const std::vector<Run>& runs, std::size_t length) {
  Run all;
  Run ending;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    all += runs[k];
    if (k < length) ending += runs[k];
  }
  return shortfall_of(ending, all);
}

}  // namespace

void set_aside_rushed_endings(const std::vector<std::uint16_t>& position, const Calibration& calibration,
                              Responses& responses) {
  const ScoreCurves curves = curves_of(calibration);
  ScorePredictor prediction(curves);
  std::vector<std::uint32_t> order;
  std::vector<Run> scores;
  std::vector<Run> times;
  // Each quick ending is chosen by its times alone. Were its scores to count, the lucky would be left.
  std::vector<std::uint32_t> quick;
  double quick_shortfall = 0;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    prediction.predict(responses, s, {});
    order.clear();
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (position[r] >= order.size()) order.resize(position[r] + 1, kNone);
      if (!std::isnan(prediction.p[r - responses.begin(s)])) order[position[r]] = r;
    }
    std::erase(order, kNone);
    std::ranges::reverse(order);

    scores.resize(order.size());
    times.resize(order.size());
    for (std::size_t k = 0; k < order.size(); ++k) {
      const std::uint32_t r = order[k];
      const float p = prediction.p[r - responses.begin(s)];
      scores[k] = {static_cast<float>(responses.score[r]) - p, p * (1 - p)};
      const ItemParameters& item = calibration.items[responses.item[r]];
      const auto precision = static_cast<float>(item.time_discrimination * item.time_discrimination);
      const auto deviation = static_cast<float>(responses.log_time[r] - item.time_intensity);
      times[k] = std::isnan(deviation) ? Run{} : Run{precision * deviation, precision};
    }
    if (const std::size_t length = lowest_ending(times); length > 0) {
      quick.insert(quick.end(), order.begin(), order.begin() + static_cast<std::ptrdiff_t>(length));
      quick_shortfall += ending_shortfall(scores, length);
    } else {
      for (std::size_t k = lowest_ending(scores); k > 0; --k) responses.set_aside(order[k - 1]);
    }
  }
  if (quick_shortfall < 0) return;
  for (const std::uint32_t r : quick) responses.set_aside(r);
}

}  // namespace forensics
