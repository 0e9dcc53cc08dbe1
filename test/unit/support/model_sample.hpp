// Responses drawn from the score and time models themselves, under any design.
#pragma once

#include <algorithm>

#include "core/calibration/calibration.hpp"
#include "core/common/random.hpp"

namespace forensics {

struct ModelSample {
  static constexpr double kSpeedSd = 0.3;

  explicit ModelSample(std::size_t item_count, std::uint64_t seed = 1) : random(seed) {
    responses.item_count = item_count;
    truth.speed_sd = kSpeedSd;
    for (std::size_t item = 0; item < item_count; ++item) {
      truth.items.push_back(
          {random.uniform(0.6, 1.8), random.normal(), 0, random.uniform(1.4, 2.4), random.normal(4, 0.4)});
    }
  }

  bool draw_score(std::uint32_t item, double ability) {
    return random.chance(truth.items[item].p_correct(ability));
  }

  // Adds a sitting with these (item, score) pairs, and draws its times.
  void add_sitting(std::vector<std::pair<std::uint32_t, std::int8_t>> scores, double ability, double speed) {
    std::ranges::sort(scores);
    for (const auto& [item, score] : scores) {
      const ItemParameters& parameters = truth.items[item];
      const double log_time =
          random.normal(parameters.time_intensity - speed, 1 / parameters.time_discrimination);
      responses.item.push_back(item);
      responses.score.push_back(score);
      responses.log_time.push_back(score == kUnanswered ? kNoTime : log_time);
    }
    responses.start.push_back(responses.item.size());
    abilities.push_back(ability);
    speeds.push_back(speed);
  }

  // Each new sitting answers `length` items, drawn from the first `pool` (by default, from all). `shift`
  // moves the mean of both ability and speed.
  ModelSample& add_sittings(std::size_t count, std::size_t length, std::size_t pool = 0, double shift = 0) {
    for (std::size_t sitting = 0; sitting < count; ++sitting) {
      const double ability = random.normal(shift, truth.ability_sd);
      std::vector<std::pair<std::uint32_t, std::int8_t>> scores;
      for (const std::uint32_t item : random.sample(pool == 0 ? responses.item_count : pool, length))
        scores.emplace_back(item, draw_score(item, ability));
      add_sitting(std::move(scores), ability, random.normal(shift, kSpeedSd));
    }
    return *this;
  }

  Random random;
  Calibration truth;
  Responses responses;
  std::vector<double> abilities;
  std::vector<double> speeds;
};

}  // namespace forensics
