#include "core/detectors/item_shift.hpp"

#include <gtest/gtest.h>

#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

// The share of clean items below each level, over a few exams.
void expect_valid(int examinees, double reference_share) {
  std::vector<double> log_p;
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    const Exam exam =
        simulate({.seed = seed, .examinees = examinees, .reference_share = reference_share}).exam;
    const HonestModel model = learn_honest_model(exam.responses, Mask(examinees, 1), ScoreModel::k2pl);
    const Evidence shift =
        item_shift(exam.responses, compute_residuals(model, exam.responses), baselines_of(exam));
    log_p.insert(log_p.end(), shift.log_p.begin(), shift.log_p.end());
  }
  for (const double level : {0.05, 0.01}) {
    EXPECT_LE(std::ranges::count_if(log_p, [=](double value) { return value < std::log(level); }),
              1.3 * level * 1000);
  }
}

TEST(ItemShift, HoldsItsLevelWithASmallReference) { expect_valid(400, 0.08); }
TEST(ItemShift, HoldsItsLevelWithASmallWindow) { expect_valid(400, 0.95); }
TEST(ItemShift, HoldsItsLevelOnDatesAlone) { expect_valid(400, 0); }

}  // namespace
}  // namespace forensics
