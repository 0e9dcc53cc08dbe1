#include "core/leaks/list_test.hpp"

#include <gtest/gtest.h>

#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

class ListTests : public testing::Test {
 protected:
  ListTests() {
    std::fill_n(list.begin(), 15, 1);
    model = learn_honest_model(exam.responses, exam.is_reference, ScoreModel::k2pl);
  }

  ListTest test(std::size_t sitting) {
    prediction.predict(exam.responses, sitting, list);
    return ListTest(prediction);
  }

  Exam exam =
      simulate({.examinees = 8000, .items = 50, .reference_share = 0.25, .time_factor_share = 0.2}).exam;
  Mask list = Mask(50);
  HonestModel model;
  Prediction prediction{model};
};

TEST_F(ListTests, AreStandardNormalAndUncorrelatedForHonestSittings) {
  Eigen::Array2d means = Eigen::Array2d::Zero();
  Eigen::Array2d squares = means;
  Eigen::Array2d tails = means;
  double product = 0;
  constexpr double kShare = 1.0 / 6000;
  for (std::size_t s = 0; s < exam.responses.sitting_count(); ++s) {
    if (exam.is_reference[s]) continue;
    const ListScores scores = test(s).observed();
    const Eigen::Array2d z(scores.scores, scores.times);
    means += kShare * z;
    squares += kShare * z.square();
    tails += kShare * (z > 2.326).cast<double>();
    product += kShare * z.prod();
  }
  EXPECT_LT(means.abs().maxCoeff(), 0.1);
  EXPECT_LT((squares - 1).abs().maxCoeff(), 0.12);
  EXPECT_LT(tails.maxCoeff(), 0.017);
  EXPECT_NEAR(product, 0, 0.06);
}

TEST_F(ListTests, CanLeaveOneResponseOut) {
  const ListScores without = test(0).without(3).observed();
  exam.responses.set_aside(3);
  EXPECT_NEAR(test(0).observed().scores, without.scores, 1e-4);
  EXPECT_NEAR(test(0).observed().times, without.times, 1e-4);
}

TEST_F(ListTests, IgnoreOverallPace) {
  const float before = test(0).observed().times;
  for (auto r = exam.responses.begin(0); r < exam.responses.end(0); ++r) exam.responses.log_time[r] -= 1.5F;
  EXPECT_NEAR(test(0).observed().times, before, 0.01);
}

}  // namespace
}  // namespace forensics
