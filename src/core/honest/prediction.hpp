// What the honest model expects of each response in one sitting, given the sitting's other responses.
#pragma once

#include "core/honest/score_predictor.hpp"
#include "core/honest/time_fitter.hpp"

namespace forensics {

struct Prediction {
  // The model must stay as it is.
  explicit Prediction(const HonestModel& model) : scores(model.scores), times(model.times) {}

  // No response is predicted from itself, nor from an item marked in `held_out`, which may be empty.
  void predict(const Responses& responses, std::size_t sitting, const Mask& held_out) {
    scores.predict(responses, sitting, held_out);
    times.fit(responses, sitting, held_out);
    times.predict();
  }

  // The number of responses.
  std::size_t size() const { return scores.given.items.size(); }
  std::uint32_t item(std::size_t k) const { return scores.given.items[k]; }
  bool is_correct(std::size_t k) const { return scores.given.score[k] == 1; }
  bool holds_out(std::size_t k) const { return scores.given.is_held_out[k] != 0; }

  ScorePredictor scores;
  TimeFitter times;
};

}  // namespace forensics
