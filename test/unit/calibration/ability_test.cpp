#include "core/calibration/ability.hpp"

#include <gtest/gtest.h>

#include "core/calibration/speed.hpp"
#include "support/model_sample.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

double plain_log_likelihood(const AnswerPattern& answers, double ability) {
  double sum = 0;
  for (std::size_t k = 0; k < answers.size(); ++k) {
    const double p = answers.item(k).p_correct(ability);
    sum += std::log(answers.correct(k) ? p : 1 - p);
  }
  return sum;
}

TEST(Ability, AgreesWithMirtOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  const Responses responses = shared_exam("licensure").responses;
  const Calibration calibration = licensure_reference_calibration();
  const SharedTable mirt("reference/examinee_statistics.csv");
  const auto eap = estimate_abilities(responses, calibration, AbilityMethod::kEap);
  const auto wle = estimate_abilities(responses, calibration, AbilityMethod::kWle);
  const auto mirt_eap = mirt.numbers("eap");
  const auto mirt_error = mirt.numbers("eap_se");
  const auto mirt_wle = mirt.numbers("wle");
  for (std::size_t sitting = 0; sitting < eap.size(); ++sitting) {
    ASSERT_NEAR(eap[sitting].value, mirt_eap[sitting], 1e-4);
    ASSERT_NEAR(eap[sitting].standard_error, mirt_error[sitting], 1e-4);
    ASSERT_NEAR(wle[sitting].value, mirt_wle[sitting], 1e-3);
  }
}

TEST(Ability, MatchesBruteForceAtEveryLength) {
  const Population population{0.3, 1.2};
  for (const std::size_t length : {1, 3, 8, 17, 60, 1000}) {
    ModelSample sample(length, length);
    for (ItemParameters& item : sample.truth.items) item.guessing = 0.2;
    sample.truth.items[0].discrimination = -0.7;
    sample.add_sittings(3, length);
    for (std::size_t sitting = 0; sitting < 3; ++sitting) {
      AnswerPattern answers;
      answers.assign(sample.responses, sitting, sample.truth.items);
      EXPECT_NEAR(answers.log_likelihood(0.4), plain_log_likelihood(answers, 0.4), 1e-9);
      double mass = 0;
      double sum = 0;
      double squares = 0;
      for (int node = -400; node <= 400; ++node) {
        const double ability = population.mean + population.sd * node / 50;
        const double density =
            std::exp(plain_log_likelihood(answers, ability) + length / 2.0 - node * node / 5e3);
        mass += density;
        sum += density * ability;
        squares += density * ability * ability;
      }
      const Estimate eap = estimate_ability(answers, AbilityMethod::kEap, population);
      EXPECT_NEAR(eap.value, sum / mass, 1e-4);
      EXPECT_NEAR(eap.standard_error, std::sqrt(squares / mass - sum * sum / (mass * mass)), 1e-4);
    }
  }
}

// With n equal Rasch items and r right, ML is logit(r / n) and WLE is logit((r + 1/2) / (n + 1)).
TEST(Ability, HasClosedFormsOnEqualItems) {
  for (int right = 0; right <= 10; ++right) {
    AnswerPattern answers;
    for (int item = 0; item < 10; ++item) answers.add({.discrimination = 1, .difficulty = 0}, item < right);
    const Estimate ml = estimate_ability(answers, AbilityMethod::kMl);
    EXPECT_NEAR(ml.value, std::clamp(std::log(right / (10.0 - right)), -4.0, 4.0), 1e-6);
    EXPECT_NEAR(ml.standard_error, 1 / std::sqrt(10 * logistic(ml.value) * logistic(-ml.value)), 1e-5);
    EXPECT_NEAR(estimate_ability(answers, AbilityMethod::kWle).value,
                std::log((right + 0.5) / (10.5 - right)), 1e-6);
  }
}

TEST(Ability, AndSpeedUseOnlyTheChosenAnsweredAndCalibratedItems) {
  ModelSample sample(4);
  sample.add_sitting({{0, 1}, {1, kUnanswered}, {2, 0}, {3, 1}}, 0, 0);
  sample.add_sitting({{1, kUnanswered}, {3, 1}}, 0, 0);
  sample.truth.items[2] = {};
  const Mask use{1, 1, 1, 0};
  AnswerPattern first;
  first.add(sample.truth.items[0], true);
  const auto abilities = estimate_abilities(sample.responses, sample.truth, AbilityMethod::kEap, use);
  const auto speeds = estimate_speeds(sample.responses, sample.truth, use);
  EXPECT_EQ(abilities[0].value, estimate_ability(first, AbilityMethod::kEap).value);
  EXPECT_NEAR(speeds[0].value, sample.truth.items[0].time_intensity - sample.responses.log_time[0], 1e-12);
  EXPECT_TRUE(std::isnan(abilities[1].value));
  EXPECT_TRUE(std::isnan(speeds[1].value));
}

TEST(Ability, AndSpeedHaveHonestStandardErrors) {
  ModelSample sample(60);
  sample.add_sittings(3000, 60);
  const auto mean_square = [](const std::vector<Estimate>& estimates, const std::vector<double>& truth) {
    double sum = 0;
    for (std::size_t k = 0; k < truth.size(); ++k)
      sum += std::pow((estimates[k].value - truth[k]) / estimates[k].standard_error, 2);
    return sum / truth.size();
  };
  for (const auto method :
       {AbilityMethod::kEap, AbilityMethod::kMap, AbilityMethod::kMl, AbilityMethod::kWle})
    EXPECT_NEAR(mean_square(estimate_abilities(sample.responses, sample.truth, method), sample.abilities), 1,
                0.08);
  EXPECT_NEAR(mean_square(estimate_speeds(sample.responses, sample.truth), sample.speeds), 1, 0.08);
}

}  // namespace
}  // namespace forensics
