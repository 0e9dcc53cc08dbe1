// What the honest model expects of each response in one sitting, given the sitting's other responses.
#pragma once

#include "core/honest/honest_model.hpp"

namespace forensics {

// Keeps its buffers from one sitting to the next.
class Prediction {
 public:
  // No response is predicted from itself, nor from an item marked in `held_out`, which may be empty.
  void predict(const HonestModel& model, const Responses& responses, std::size_t sitting,
               const Mask& held_out);
  // The same, leaving `residual`, `variance` and `times` as they were.
  void predict_scores(const ScoreCurves& model, const Responses& responses, std::size_t sitting,
                      const Mask& held_out);

  // By response, counted from the sitting's first. NaN where there is no response or no model of it.
  Eigen::ArrayXf p;         // of a correct answer
  Eigen::ArrayXf slope;     // of p in ability
  Eigen::ArrayXf residual;  // log time less its prediction; negative is fast
  Eigen::ArrayXf variance;  // of the residual, if there is one

  float ability = 0;
  float ability_variance = 0;
  TimeFit times;

 private:
  void predict_times(const TimeModel& model, const Responses& responses, std::size_t sitting,
                     const Mask& held_out);

  Eigen::ArrayXf discrimination_, intercept_, guessing_, score_, counts_, curve_, pull_, information_;
  TimeFitter fitter_;
  Eigen::ArrayXf fitted_, leverage_, used_, inflation_;
};

}  // namespace forensics
