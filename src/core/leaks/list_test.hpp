// Tests one sitting on a list of items against the rest of its own responses.
//
// Scores: the wrong answers on the list are counted against what ability on the other items predicts.
// Times: the right answers on the list are timed against what speed and the factors predict. Times are
// taken given the scores, so the two tests are independent.
#pragma once

#include "core/honest/prediction.hpp"
#include "core/honest/residuals.hpp"

namespace forensics {

// Standard normal scores for an honest sitting; positive is suspicious.
struct ListScores {
  float scores = 0;
  float times = 0;
};

class ListTest {
 public:
  // The list is the items that the prediction holds out.
  explicit ListTest(const Prediction& prediction);

  // The same test without the sitting's k-th response, which is on the list.
  ListTest without(std::size_t k) const;

  ListScores observed() const { return {score_z(errors), time_z(-time_total_)}; }
  // What a user of a leak with this effect would typically show.
  ListScores expected(Effect effect) const {
    return {score_z((1 - effect.recall) * expected_errors), time_z(effect.speed_gain * time_weight_)};
  }

  float speed_gain() const { return time_weight_ > 0 ? -time_total_ / time_weight_ : kNoTime; }

  float answers = 0;
  float errors = 0;
  float expected_errors = 0;

 private:
  void add(std::size_t k, float sign);
  float score_z(float wrong) const;
  float time_z(float saved) const;

  const Prediction* prediction_;

  float error_variance_ = 0;
  float slope_ = 0;
  float times_ = 0;
  float time_total_ = 0;  // residuals, weighted by their precision
  float time_weight_ = 0;
  Latent loadings_ = Latent::Zero();  // likewise
};

}  // namespace forensics
