#include "core/drill/drill.hpp"

#include "core/common/checks.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr int kMostTrials = 1000;
constexpr double kLargestSpeedGain = 5;

// By item, the option that earns the score; kNoChoice if nobody earned it.
std::vector<std::uint8_t> keyed_options(const Responses& responses) {
  std::vector<std::uint8_t> keys(responses.item_count, kNoChoice);
  for (std::size_t r = 0; r < responses.choice.size(); ++r) {
    if (responses.score[r] == 1 && responses.choice[r] != kNoChoice)
      keys[responses.item[r]] = responses.choice[r];
  }
  return keys;
}

DrillCount count_flags(const Mask& planted, const std::vector<Verdict>& before,
                       const std::vector<Verdict>& after) {
  DrillCount count;
  for (std::size_t row = 0; row < planted.size(); ++row) {
    const bool flagged = after[row].status == Status::kFlagged;
    count.planted += planted[row];
    count.found += flagged && planted[row];
    count.false_flags += flagged && !planted[row] && before[row].status != Status::kFlagged;
  }
  return count;
}

void check_leak(const PlantedLeak& leak, std::size_t item_count) {
  check_range("items", leak.items, 1, static_cast<double>(item_count));
  check_probability("share", leak.share);
  check_range("speed_gain", leak.speed_gain, 0, kLargestSpeedGain);
  check_probability("recall", leak.recall);
}

}  // namespace

Planting plant_leak(Exam& exam, const PlantedLeak& leak, Random& random) {
  Responses& responses = exam.responses;
  Planting planting{Mask(responses.sitting_count()), Mask(responses.item_count)};
  for (const std::uint32_t j : random.sample(responses.item_count, leak.items)) planting.items[j] = 1;
  std::vector<std::uint32_t> monitored;
  for (std::uint32_t s = 0; s < responses.sitting_count(); ++s) {
    if (!exam.is_reference[s]) monitored.push_back(s);
  }

  const std::vector<std::uint8_t> keys = keyed_options(responses);
  const auto users =
      static_cast<std::size_t>(std::llround(leak.share * static_cast<double>(monitored.size())));
  for (const std::uint32_t pick : random.sample(monitored.size(), users)) {
    poll_interrupt();
    const std::uint32_t s = monitored[pick];
    planting.users[s] = 1;
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      const std::uint32_t j = responses.item[r];
      if (!planting.items[j] || !responses.answered(r) || !random.chance(leak.recall)) continue;
      responses.score[r] = 1;
      responses.log_time[r] -= static_cast<float>(leak.speed_gain);
      if (!responses.choice.empty()) responses.choice[r] = keys[j];
      if (!responses.points.empty()) responses.points[r] = exam.max_scores[j];
    }
  }
  return planting;
}

std::vector<DrillTrial> drill(const Exam& exam, const Calibration& calibration,
                              const AnalysisOptions& options, const PlantedLeak& leak, int trials,
                              std::uint64_t seed) {
  check_leak(leak, exam.responses.item_count);
  check_range("trials", trials, 1, kMostTrials);
  const Analysis before = analyze(exam, calibration, options);
  Random random(seed);
  std::vector<DrillTrial> results;
  for (int trial = 0; trial < trials; ++trial) {
    Exam copy = exam;
    const Planting planting = plant_leak(copy, leak, random);
    // A real leak would have been in the data when the items were calibrated.
    const Analysis after =
        analyze(copy, calibrate(copy.responses, copy.is_reference, calibration.options), options);
    results.push_back({count_flags(planting.users, before.sittings, after.sittings),
                       count_flags(planting.items, before.items, after.items)});
  }
  return results;
}

}  // namespace forensics
