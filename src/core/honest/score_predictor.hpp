// The chance of each right answer in a sitting, given the sitting's other answers.
#pragma once

#include "core/honest/honest_model.hpp"
#include "core/honest/sitting_columns.hpp"

namespace forensics {

// Keeps its buffers from one sitting to the next.
struct ScorePredictor {
  // The curves must stay as they are.
  explicit ScorePredictor(const ScoreCurves& curves) : curves(curves) {}

  // No answer is predicted from itself, nor from an item marked in `held_out`, which may be empty.
  void predict(const Responses& responses, std::size_t sitting, const Mask& held_out);

  // By response, counted from the sitting's first. NaN where there is no answer or no model of it.
  FloatColumn p;
  FloatColumn slope;  // of p in ability

  float ability = 0;  // the posterior mode
  float ability_variance = 0;

  // For the kernel.
  const ScoreCurves& curves;
  SittingColumns given;
  FloatColumn discrimination, intercept, guessing, is_known, pull, information;
};

}  // namespace forensics
