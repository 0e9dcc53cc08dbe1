#include "core/calibration/calibration.hpp"

#include <gtest/gtest.h>

#include "core/common/error.hpp"
#include "support/model_sample.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

constexpr auto kA = &ItemParameters::discrimination;
constexpr auto kB = &ItemParameters::difficulty;
constexpr auto kC = &ItemParameters::guessing;
constexpr auto kAlpha = &ItemParameters::time_discrimination;
constexpr auto kBeta = &ItemParameters::time_intensity;

struct Errors {
  double bias = 0;
  double root_mean_square = 0;
};

Errors errors(const Calibration& fitted, const Calibration& truth, double ItemParameters::*parameter,
              std::size_t first_item = 0) {
  const double count = truth.items.size() - first_item;
  Errors found;
  for (std::size_t item = first_item; item < truth.items.size(); ++item) {
    const double error = fitted.items[item].*parameter - truth.items[item].*parameter;
    found.bias += error / count;
    found.root_mean_square += error * error / count;
  }
  found.root_mean_square = std::sqrt(found.root_mean_square);
  return found;
}

// By brute force, on a grid far finer than any posterior.
double marginal_log_likelihood(const Responses& responses, const Calibration& calibration) {
  constexpr double kSpacing = 0.02;
  double total = 0;
  for (std::size_t sitting = 0; sitting < responses.sitting_count(); ++sitting) {
    double marginal = -kInfinity;
    for (int node = -350; node <= 350; ++node) {
      const double z = node * kSpacing;
      double term = std::log(kSpacing / std::sqrt(2 * M_PI)) - z * z / 2;
      for (std::size_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
        const double p = calibration.items[responses.item[r]].p_correct(z * calibration.ability_sd);
        term += std::log(responses.score[r] == 1 ? p : 1 - p);
      }
      marginal = log_add(marginal, term);
    }
    total += marginal;
  }
  return total;
}

void expect_finite(const Calibration& calibration) {
  for (const ItemParameters& item : calibration.items) {
    for (const auto parameter : {kA, kB, kC, kAlpha, kBeta}) ASSERT_TRUE(std::isfinite(item.*parameter));
  }
  EXPECT_GT(calibration.ability_sd, 0);
  EXPECT_GT(calibration.speed_sd, 0);
}

TEST(Calibration, AgreesWithMirtOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  const Responses responses = shared_exam("licensure").responses;
  const SharedTable mirt("reference/item_parameters.csv");
  const Calibration two = calibrate(responses, {}, {.priors = false});
  const Calibration rasch = calibrate(responses, {}, {.model = ScoreModel::kRasch, .priors = false});
  EXPECT_NEAR(two.log_likelihood, -140930.2, 0.06);
  EXPECT_NEAR(rasch.ability_sd * rasch.ability_sd, 0.2768, 5e-4);
  for (std::size_t item = 0; item < responses.item_count; ++item) {
    const ItemParameters& found = two.items[item];
    EXPECT_NEAR(found.discrimination, mirt.numbers("a")[item], 2e-3);
    EXPECT_NEAR(-found.discrimination * found.difficulty, mirt.numbers("intercept")[item], 3e-3);
    EXPECT_NEAR(-rasch.items[item].difficulty, mirt.numbers("rasch_intercept")[item], 3e-3);
    EXPECT_NEAR(found.time_discrimination, mirt.numbers("alpha")[item], 0.03);
    EXPECT_NEAR(found.time_intensity, mirt.numbers("beta")[item], 2e-3);
  }
}

TEST(Calibration, ConvergesOnEveryRealExam) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const char* name : {"spatial", "matrices", "pisa"}) {
    const Responses responses = shared_exam(name).responses;
    for (const ScoreModel model : {ScoreModel::kRasch, ScoreModel::k2pl, ScoreModel::k3pl}) {
      const Calibration fitted = calibrate(responses, {}, {.model = model});
      EXPECT_TRUE(fitted.converged) << name;
      expect_finite(fitted);
    }
  }
}

TEST(Calibration, RecoversTheTwoParameterAndTimeModels) {
  ModelSample sample(40);
  sample.truth.items[0].discrimination = -1;
  sample.add_sittings(5000, 40);
  const Calibration fitted = calibrate(sample.responses, {});
  EXPECT_TRUE(fitted.converged);
  EXPECT_LT(errors(fitted, sample.truth, kA).root_mean_square, 0.07);
  EXPECT_LT(errors(fitted, sample.truth, kB).root_mean_square, 0.08);
  EXPECT_LT(errors(fitted, sample.truth, kAlpha).root_mean_square, 0.03);
  EXPECT_LT(errors(fitted, sample.truth, kBeta).root_mean_square, 0.015);
  EXPECT_NEAR(fitted.speed_sd, ModelSample::kSpeedSd, 0.01);
}

TEST(Calibration, RecoversTheRaschModelAndItsSpread) {
  ModelSample sample(30);
  for (ItemParameters& item : sample.truth.items) item.discrimination = 1;
  sample.truth.ability_sd = 2;
  sample.add_sittings(4000, 30);
  const Calibration fitted = calibrate(sample.responses, {}, {.model = ScoreModel::kRasch});
  EXPECT_NEAR(fitted.ability_sd, 2, 0.08);
  EXPECT_EQ(errors(fitted, sample.truth, kA).root_mean_square, 0);
  EXPECT_LT(errors(fitted, sample.truth, kB).root_mean_square, 0.09);
}

TEST(Calibration, RecoversGuessing) {
  ModelSample sample(40);
  for (ItemParameters& item : sample.truth.items) item.guessing = sample.random.uniform(0.1, 0.3);
  sample.add_sittings(8000, 40);
  const Calibration fitted = calibrate(sample.responses, {}, {.model = ScoreModel::k3pl});
  EXPECT_TRUE(fitted.converged);
  EXPECT_LT(errors(fitted, sample.truth, kC).root_mean_square, 0.05);
  EXPECT_LT(errors(fitted, sample.truth, kB).root_mean_square, 0.16);
}

TEST(Calibration, IntegratesNarrowAndWidePosteriors) {
  for (const std::size_t length : {5, 1000}) {
    ModelSample sample(length);
    sample.add_sittings(length == 5 ? 300 : 20, length);
    const Calibration fitted = calibrate(sample.responses, {});
    EXPECT_TRUE(fitted.converged);
    EXPECT_NEAR(fitted.log_likelihood, marginal_log_likelihood(sample.responses, fitted), 0.01);
  }
}

TEST(Calibration, WithoutPriorsNoNearbyPointIsLikelier) {
  ModelSample sample(6);
  sample.add_sittings(200, 5);
  const Calibration fitted = calibrate(sample.responses, {}, {.priors = false});
  const double best = marginal_log_likelihood(sample.responses, fitted);
  for (const auto parameter : {kA, kB}) {
    for (const double step : {-0.02, 0.02}) {
      Calibration moved = fitted;
      moved.items[2].*parameter += step;
      EXPECT_LT(marginal_log_likelihood(sample.responses, moved), best);
    }
  }
}

// Such an exam starts from a sample, which may miss a rare item altogether.
TEST(Calibration, ReachesTheSameMaximumOnManyCopiesOfTheData) {
  ModelSample sample(9);
  sample.add_sittings(500, 8, 8);
  Responses copies = sample.responses;
  for (std::size_t r = 0; r < 39 * sample.responses.size(); ++r) {
    copies.item.push_back(copies.item[r]);
    copies.score.push_back(copies.score[r]);
    copies.log_time.push_back(copies.log_time[r]);
    if (r % 8 == 7) copies.start.push_back(copies.size());
  }
  copies.item.back() = 8;
  const Calibration once = calibrate(sample.responses, {}, {.priors = false});
  Calibration many = calibrate(copies, {}, {.priors = false});
  expect_finite(many);
  for (std::size_t item = 0; item < 8; ++item) {
    for (const auto parameter : {kA, kB, kAlpha, kBeta})
      EXPECT_NEAR(many.items[item].*parameter, once.items[item].*parameter, 5e-3);
  }
}

TEST(Calibration, StopsWhereNoiseLeavesTheLikelihoodFlat) {
  ModelSample sample(3);
  for (ItemParameters& item : sample.truth.items) item.discrimination = 0;
  const Calibration fitted = calibrate(sample.add_sittings(200'000, 3).responses, {});
  EXPECT_TRUE(fitted.converged);
  EXPECT_NEAR(fitted.log_likelihood, 600'000 * std::log(0.5), 15);
}

TEST(Calibration, RefusesAPoolTooLargeForMemory) {
  Responses responses;
  responses.item_count = 1'100'000;
  EXPECT_THROW(calibrate(responses, {}), Error);
}

TEST(Calibration, RecoversALargeSparsePool) {
  ModelSample sample(2000);
  sample.add_sittings(8000, 25);
  const Calibration fitted = calibrate(sample.responses, {});
  EXPECT_TRUE(fitted.converged);
  EXPECT_LT(std::abs(errors(fitted, sample.truth, kA).bias), 0.08);
  EXPECT_LT(errors(fitted, sample.truth, kA).root_mean_square, 0.3);
  EXPECT_LT(errors(fitted, sample.truth, kBeta).root_mean_square, 0.07);
}

// Everyone gets about half right, so proportions correct say nothing about difficulty.
TEST(Calibration, RecoversDifficultyFromAnAdaptiveTest) {
  ModelSample sample(200);
  for (int sitting = 0; sitting < 5000; ++sitting) {
    const double ability = sample.random.normal();
    std::vector<std::uint32_t> unused = sample.random.sample(200, 100);
    std::vector<std::pair<std::uint32_t, std::int8_t>> scores;
    double target = 0;
    for (int step = 0; step < 25; ++step) {
      const auto nearest = std::ranges::min_element(unused, {}, [&](std::uint32_t item) {
        return std::abs(sample.truth.items[item].difficulty - target);
      });
      scores.emplace_back(*nearest, sample.draw_score(*nearest, ability));
      target += (scores.back().second - 0.5) * 3 / (step + 2);
      unused.erase(nearest);
    }
    sample.add_sitting(scores, ability, 0);
  }
  const Calibration fitted = calibrate(sample.responses, {});
  EXPECT_TRUE(fitted.converged);
  EXPECT_LT(std::abs(errors(fitted, sample.truth, kA).bias), 0.1);
  EXPECT_LT(errors(fitted, sample.truth, kB).root_mean_square, 0.25);
}

TEST(Calibration, UsesOnlyTheReferenceEvenOfThirty) {
  ModelSample sample(100);
  const Calibration alone = calibrate(sample.add_sittings(30, 100).responses, {});
  Mask reference(30, 1);
  reference.resize(130);
  const Calibration fitted = calibrate(sample.add_sittings(100, 100, 0, 2).responses, reference);
  for (const auto parameter : {kA, kB, kAlpha, kBeta})
    EXPECT_EQ(errors(fitted, alone, parameter).root_mean_square, 0);
  // The thirty set the unit, so slopes are compared apart from their mean.
  const Errors slopes = errors(fitted, sample.truth, kA);
  EXPECT_LT(std::sqrt(std::pow(slopes.root_mean_square, 2) - std::pow(slopes.bias, 2)), 0.35);
}

TEST(Calibration, PutsItemsOutsideTheReferenceOnItsScale) {
  ModelSample sample(60);
  sample.add_sittings(3000, 15, 15).add_sittings(3000, 60, 0, 0.8);
  Mask reference(3000, 1);
  reference.resize(6000);
  const Calibration fitted = calibrate(sample.responses, reference);
  EXPECT_TRUE(fitted.converged);
  EXPECT_LT(std::abs(errors(fitted, sample.truth, kA, 15).bias), 0.06);
  EXPECT_LT(std::abs(errors(fitted, sample.truth, kB, 15).bias), 0.06);
  EXPECT_LT(std::abs(errors(fitted, sample.truth, kBeta, 15).bias), 0.02);
}

TEST(Calibration, FallsBackOnEveryoneWhenTheReferenceCoversNothing) {
  ModelSample sample(20);
  sample.add_sittings(500, 10);
  Mask reference(500);
  std::fill_n(reference.begin(), kCoveredCount, 1);
  const Calibration fitted = calibrate(sample.responses, reference);
  const Calibration everyone = calibrate(sample.responses, {});
  EXPECT_LT(errors(fitted, everyone, kB).root_mean_square, 1e-3);
  EXPECT_NEAR(fitted.speed_sd, everyone.speed_sd, 1e-3);
}

TEST(Calibration, SurvivesDegenerateItemsAndSittings) {
  ModelSample sample(12);
  sample.truth.items[0].difficulty = -100;
  sample.truth.items[1].difficulty = 100;
  sample.add_sittings(200, 11, 11);
  sample.add_sitting({}, 0, 0);
  sample.add_sitting({{3, kUnanswered}, {11, kUnanswered}}, 0, 0);
  for (const ScoreModel model : {ScoreModel::kRasch, ScoreModel::k2pl, ScoreModel::k3pl}) {
    for (const bool priors : {true, false}) {
      Calibration fitted = calibrate(sample.responses, {}, {model, priors});
      EXPECT_GT(fitted.items[0].p_correct(0), 0.97);
      EXPECT_LT(fitted.items[1].p_correct(0), 0.1);
      EXPECT_FALSE(fitted.items[11].has_score_model());
      EXPECT_FALSE(fitted.items[11].has_time_model());
      fitted.items.pop_back();
      expect_finite(fitted);
    }
  }
}

TEST(Calibration, StaysFiniteOnTinySamples) {
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    ModelSample sample(1 + seed % 7, seed);
    sample.add_sittings(1 + seed % 5, sample.responses.item_count);
    SCOPED_TRACE(seed);
    expect_finite(calibrate(sample.responses, {}, {static_cast<ScoreModel>(seed % 3), seed % 2 == 0}));
  }
  EXPECT_TRUE(calibrate(Responses{}, {}).items.empty());
}

TEST(Calibration, GivesNoTimeModelToMissingOrConstantTimes) {
  ModelSample sample(10);
  Responses& responses = sample.add_sittings(100, 10).responses;
  for (std::size_t r = 0; r < responses.size(); r += 10) responses.log_time[r] = 3;
  const Calibration timed = calibrate(responses, {});
  EXPECT_FALSE(timed.items[0].has_time_model());
  EXPECT_TRUE(timed.items[1].has_time_model());

  std::ranges::fill(responses.log_time, kNoTime);
  const Calibration untimed = calibrate(responses, {});
  EXPECT_TRUE(std::ranges::none_of(untimed.items, &ItemParameters::has_time_model));
  EXPECT_TRUE(std::isnan(untimed.speed_sd));
  EXPECT_EQ(untimed.log_likelihood, timed.log_likelihood);
}

}  // namespace
}  // namespace forensics
