// Tests whether a person did better, or worked faster, on items known to have leaked than on the secure rest.
#pragma once

#include "core/calibration/ability.hpp"
#include "core/calibration/speed.hpp"

namespace forensics {

// The first four are standard normal under the model, and positive for an advantage on the known items.
// Each is NaN unless the person has data on both sets.
struct KnownItemTests {
  double score_lr = kNaN;     // the signed likelihood ratio of Sinharay (2017)
  double score_score = kNaN;  // and his signed score statistic
  double score_wald = kNaN;
  double time_lr = kNaN;   // Sinharay (2020)
  double joint_lr = kNaN;  // Sinharay & Johnson (2020)
  double joint_log_p = kNaN;
};

// How the sitting would have gone had the known items been answered at the ability shown on the secure ones.
struct SecureOutcome {
  Estimate ability;     // WLE, which is finite and is not drawn towards the population
  double share = kNaN;  // expected share of answers correct
  double share_error = kNaN;
  double observed_share = kNaN;
  double answers = 0;

  // By a normal approximation.
  double chance_of_reaching(double cut_share) const;
};

// One sitting at a time, split by a list of items.
class KnownItemSplit {
 public:
  // The calibration must outlive the split.
  KnownItemSplit(const Calibration& calibration, Mask known);

  void assign(const Responses& responses, std::size_t sitting);

  std::size_t known_answers() const { return known_answers_.size(); }
  std::size_t secure_answers() const { return secure_answers_.size(); }
  KnownItemTests tests() const;
  SecureOutcome secure_outcome() const;

 private:
  void test_scores(KnownItemTests& tests) const;

  const Calibration& calibration_;
  Mask known_;
  Mask secure_;
  AnswerPattern answers_;
  AnswerPattern known_answers_;
  AnswerPattern secure_answers_;
  TimePattern known_times_;
  TimePattern secure_times_;
};

}  // namespace forensics
