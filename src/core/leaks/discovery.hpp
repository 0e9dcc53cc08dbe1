// Finds the leaks in an exam, one after another, when neither their items nor their users are known.
#pragma once

#include "core/leaks/trial.hpp"

namespace forensics {

inline constexpr std::size_t kMostLeaks = 12;

// An exam's responses, less those that the leaks found so far explain, and the honest model of them.
class Discovery {
 public:
  // `is_reference` must leave some sitting unmarked.
  Discovery(Responses responses, Mask is_reference, ScoreModel score_model);

  // Sets aside each leak's likely users' responses to its items.
  void find_leaks();

  // Judges every sitting on a list that came from elsewhere.
  Block judge_list(const Mask& items) const;

  // Recomputes the residuals so that none rests on these items.
  void hold_out(const Mask& items);

  const std::vector<Leak>& leaks() const { return leaks_; }
  const Responses& responses() const { return responses_; }
  const HonestModel& model() const { return model_; }
  const Residuals& residuals() const { return residuals_; }

 private:
  void learn(ScoreModel score_model);
  Sample sample() const;

  Responses responses_;
  Mask is_reference_;
  Mask drawn_;
  HonestModel model_;
  Residuals residuals_;
  std::vector<Leak> leaks_;
};

}  // namespace forensics
