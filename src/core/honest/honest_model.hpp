// What honest examinees' scores and times look like, learned from a pool of sittings.
#pragma once

#include <vector>

#include "core/calibration/calibration.hpp"
#include "core/honest/time_model.hpp"

namespace forensics {

struct ItemScoreModel {
  // P(correct) = guessing + (1 - guessing) logistic(slope x ability + intercept)
  float slope = 0;
  float intercept = 0;
  float guessing = 0;
  bool known = false;
  // In the pool learned from.
  float answers = 0;
  float error_rate = 0;
};

// Ability is centred on 0.
struct ScoreCurves {
  std::vector<ItemScoreModel> items;
  float ability_precision = 1;
};

ScoreCurves curves_of(const Calibration& calibration);

struct HonestModel {
  ScoreCurves scores;
  TimeModel times;
  ScoreModel score_model = ScoreModel::k2pl;

  bool is_timed() const { return std::ranges::any_of(times.items, &ItemTimeModel::known); }
};

// From the sittings marked in `pool`. A model learned from much the same sittings makes it quicker.
HonestModel learn_honest_model(const Responses& responses, const Mask& pool, ScoreModel score_model,
                               const HonestModel* start = nullptr);

// Only speed explains the times. Factors learned from sittings with a leak among them may be that leak.
HonestModel without_factors(HonestModel model);

}  // namespace forensics
