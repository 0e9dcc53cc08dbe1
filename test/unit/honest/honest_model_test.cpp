#include "core/honest/honest_model.hpp"

#include <gtest/gtest.h>

#include <Eigen/LU>

#include "core/honest/prediction.hpp"
#include "core/honest/residuals.hpp"
#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

HonestModel model_of(const Responses& responses) {
  return learn_honest_model(responses, Mask(responses.sitting_count(), 1), ScoreModel::k2pl);
}

// The factors' share of the variance that speed and score leave.
double factor_share(const ExamDesign& design) {
  double factors = 0;
  double noise = 0;
  for (const ItemTimeModel& item : model_of(simulate(design).exam.responses).times.items) {
    factors += item.loadings.tail<kLatents - 1>().squaredNorm();
    noise += 1 / item.precision;
  }
  return factors / (factors + noise);
}

TEST(HonestModel, LearnsNoMoreStructureThanThereIs) {
  EXPECT_NEAR(factor_share({.examinees = 2000, .items = 60, .time_factor_share = 0.2}), 0.2, 0.03);
  EXPECT_LT(factor_share({.examinees = 2000, .items = 60, .time_factors = 0}), 0.015);
  EXPECT_LT(factor_share({.examinees = 150, .items = 60, .time_factors = 0}), 0.03);
}

TEST(Residuals, AreCalibratedOnSittingsThatTheModelNeverSaw) {
  for (const Form form : {Form::kFixed, Form::kLinearOnTheFly}) {
    const Exam exam =
        simulate({.examinees = 3000, .items = 80, .form = form, .reference_share = 0.5, .pause_rate = 0})
            .exam;
    const Responses& responses = exam.responses;
    const Residuals residuals =
        compute_residuals(learn_honest_model(responses, exam.is_reference, ScoreModel::k2pl), responses);
    Eigen::Array4d totals = Eigen::Array4d::Zero();
    double count = 0;
    for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
      for (auto r = responses.begin(s); !exam.is_reference[s] && r < responses.end(s); ++r) {
        const double p = residuals.p[r];
        const double miss = responses.score[r] - p;
        totals +=
            Eigen::Array4d(residuals.z[r], residuals.z[r] * residuals.z[r], miss, miss * miss - p * (1 - p));
        ++count;
      }
    }
    EXPECT_NEAR(totals[0] / count, 0, 0.02);
    EXPECT_NEAR(totals[1] / count, 1, 0.08);
    EXPECT_NEAR(totals[2] / count, 0, 0.01);
    EXPECT_NEAR(totals[3] / count, 0, 0.005);
  }
}

// The conditional normal distribution, from the full covariance matrix of the times.
TEST(Prediction, MatchesPlainGaussianConditioning) {
  const Responses responses =
      simulate({.examinees = 500, .items = 12, .time_factor_share = 0.3}).exam.responses;
  HonestModel model = model_of(responses);
  Eigen::MatrixXd covariance = Eigen::MatrixXd::Zero(12, 12);
  Eigen::VectorXd deviations(12);
  for (int j = 0; j < 12; ++j) {
    ItemTimeModel& item = model.times.items[j];
    item.limit = 100;
    item.information = item.precision * item.loadings * item.loadings.transpose();
    deviations[j] = responses.log_time[j] - item.mean[responses.score[j] == 1];
    for (int k = 0; k < 12; ++k)
      covariance(j, k) = 1e6 - 1 + item.loadings.dot(model.times.items[k].loadings);
    covariance(j, j) += 1 / item.precision;
  }
  model.times.steadiness = 1e6;
  const Eigen::MatrixXd precision = covariance.inverse();

  Prediction all(model);
  all.predict(responses, 0, {});
  for (int j = 0; j < 12; ++j) {
    Mask held_out(12);
    held_out[j] = 1;
    Prediction rest(model);
    rest.predict(responses, 0, held_out);
    for (const Prediction* prediction : {&all, &rest}) {
      EXPECT_NEAR(prediction->times.residual[j], precision.row(j).dot(deviations) / precision(j, j), 1e-3);
      EXPECT_NEAR(prediction->times.variance[j], 1 / precision(j, j), 1e-3);
    }
    EXPECT_NEAR(all.scores.p[j], rest.scores.p[j], 0.02);
  }
}

}  // namespace
}  // namespace forensics
