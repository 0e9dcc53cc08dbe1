#include "core/similarity/option_model.hpp"

#include <gtest/gtest.h>

#include "support/fitted_exam.hpp"

namespace forensics {
namespace {

TEST(OptionModel, RecoversTheParametersOfANominalModel) {
  FittedExam exam(simulate({.examinees = 4000, .items = 6}).exam);
  Random random(1);
  OptionModel truth = exam.model;
  Responses& responses = exam.exam.responses;
  for (std::size_t option = 0; option < truth.option_count(); ++option) {
    if (option % 4 == kRight) continue;
    truth.intercept[option] = static_cast<float>(random.uniform(-1, 0));
    truth.slopes[option] = Traits::Unit(0) * random.uniform(-1.5, 0.5);
  }
  for (std::size_t r = 0; r < responses.size(); ++r) {
    const CodeProbabilities p = truth.probabilities(responses.item[r], exam.abilities[r / 6]);
    std::size_t code = 0;
    for (double left = random.uniform() - p[0]; left > 0 && code < 3; left -= p[code]) ++code;
    responses.score[r] = code == kRight ? 1 : 0;
    responses.choice[r] = truth.coding[responses.item[r]][code];
  }

  const Answers answers(exam.exam, truth.coding, exam.calibration.items);
  OptionModel model(truth.coding);
  fit_options(model, answers, answers.answering_sittings(), exam.abilities);
  for (std::size_t option = 0; option < truth.option_count(); ++option) {
    EXPECT_NEAR(model.intercept[option], truth.intercept[option], 0.2);
    EXPECT_NEAR(model.slopes[option][0], truth.slopes[option][0], 0.25);
  }
}

TEST(OptionModel, HasFactorsOnlyWhereSchoolsDiffer) {
  EXPECT_EQ(FittedExam(simulate({.items = 60}).exam).model.factor_count, 0);
  EXPECT_EQ(FittedExam(simulate({.items = 60, .schools = 2, .misconceptions = 0.3}).exam).model.factor_count,
            1);
}

TEST(OptionColumns, AgreeWithTheModelItemByItem) {
  ExamDesign design{
      .examinees = 300, .items = 90, .form = Form::kLinearOnTheFly, .options = 6, .omit_rate = 0.1};
  const FittedExam exam(simulate(design).exam);
  const Traits traits(1, -0.5, 0.3, 2);
  for (std::size_t sitting = 0; sitting < 20; ++sitting) {
    const OptionColumns& columns = exam.fitted.predict(sitting, traits);
    double log_likelihood = 0;
    exam.answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t given) {
      const CodeProbabilities p = exam.model.probabilities(item, traits);
      for (std::size_t code = 0; code < columns.code_count; ++code)
        EXPECT_NEAR(columns.p[code][response - exam.exam.responses.begin(sitting)], p[code], 1e-6);
      log_likelihood += std::log(p[given]);
    });
    EXPECT_NEAR(columns.log_likelihood(), log_likelihood, 1e-4);
  }
}

// Half the boosts favour right answers alone, which an able person would follow if ability were not refitted.
TEST(Leaning, IsStandardNormalForHonestSittings) {
  const FittedExam exam(simulate({.examinees = 2000, .items = 60}).exam);
  Random random(1);
  double count = 0;
  std::array<double, 2> beyond{};
  for (int key = 0; key < 10; ++key) {
    std::vector<float> boost(exam.model.option_count());
    for (const std::uint32_t item : random.sample(60, 25)) {
      const bool is_wrong = key % 2 == 0 && random.chance(0.2);
      boost[exam.model.first[item] + (is_wrong ? 3 : 0)] = is_wrong ? 4 : 1.5;
    }
    for (std::size_t sitting = 0; sitting < 2000; ++sitting) {
      const double z = leaning(exam.fitted, sitting, boost);
      ++count;
      beyond[0] += z > normal_quantile(0.95);
      beyond[1] += z > normal_quantile(0.998);
    }
  }
  EXPECT_NEAR(beyond[0] / count, 0.05, 0.008);
  EXPECT_NEAR(beyond[1] / count, 0.002, 0.001);
}

}  // namespace
}  // namespace forensics
