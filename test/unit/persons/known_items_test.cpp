#include "core/persons/known_items.hpp"

#include <gtest/gtest.h>

#include "support/model_sample.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

TEST(KnownItems, AgreeWithAberranceOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  const Responses responses = shared_exam("licensure").responses;
  const Calibration calibration = licensure_reference_calibration();
  KnownItemSplit split(calibration, licensure_suspects("items"));
  std::map<std::string, std::vector<double>> found;
  for (std::size_t sitting = 0; sitting < responses.sitting_count(); ++sitting) {
    split.assign(responses, sitting);
    const KnownItemTests tests = split.tests();
    found["score_lr"].push_back(tests.score_lr);
    found["score_score"].push_back(tests.score_score);
    found["score_wald"].push_back(tests.score_wald);
    found["time_lr"].push_back(tests.time_lr);
    found["joint_lr"].push_back(tests.joint_lr);
  }
  for (const auto& [name, values] : found) EXPECT_LT(gap_from_examinee_reference(name, values), 5e-4) << name;
}

TEST(KnownItems, HoldTheirLevelUnderTheModel) {
  constexpr std::size_t kSittings = 6000;
  ModelSample sample(150);
  sample.add_sittings(kSittings, 120);
  KnownItemSplit split(sample.truth, Mask(60, 1));
  std::array<double, 5> alarms{};
  for (std::size_t sitting = 0; sitting < kSittings; ++sitting) {
    split.assign(sample.responses, sitting);
    const auto [lr, score, wald, time, joint, joint_log_p] = split.tests();
    const std::array z{lr, score, wald, time};
    for (std::size_t k = 0; k < z.size(); ++k) alarms.at(k) += z.at(k) > normal_quantile(0.95);
    alarms.back() += joint_log_p < std::log(0.05);
  }
  for (const double count : alarms) EXPECT_NEAR(count / kSittings, 0.05, 0.013);
}

// The known items of an honest sitting show what would really have happened.
TEST(KnownItems, ForecastPassingFromTheSecureItemsAlone) {
  constexpr std::size_t kSittings = 4000;
  ModelSample sample(100);
  sample.add_sittings(kSittings, 100);
  Responses cheated = sample.responses;
  for (std::size_t r = 0; r < cheated.size(); ++r)
    if (cheated.item[r] < 40) cheated.score[r] = 1;

  KnownItemSplit split(sample.truth, Mask(40, 1));
  double surprise = 0;
  double squared_surprise = 0;
  double expected_squares = 0;
  for (std::size_t sitting = 0; sitting < kSittings; ++sitting) {
    split.assign(cheated, sitting);
    const double chance = split.secure_outcome().chance_of_reaching(0.6);
    split.assign(sample.responses, sitting);
    const double error = static_cast<double>(split.secure_outcome().observed_share >= 0.6) - chance;
    surprise += error;
    squared_surprise += error * error;
    expected_squares += chance * (1 - chance);
  }
  EXPECT_NEAR(surprise / kSittings, 0, 0.01);
  EXPECT_NEAR(squared_surprise / expected_squares, 1, 0.15);
}

TEST(KnownItems, NeedBothSetsAndFindNothingInAPerfectScore) {
  ModelSample sample(4);
  sample.add_sitting({{0, 1}, {1, 1}, {2, 1}, {3, 1}}, 0, 0);
  sample.add_sitting({{0, 1}, {1, 0}}, 0, 0);
  sample.add_sitting({{2, 1}, {3, 0}}, 0, 0);
  KnownItemSplit split(sample.truth, {1, 1, 0, 0});
  split.assign(sample.responses, 0);
  EXPECT_EQ(split.tests().score_lr, 0);
  split.assign(sample.responses, 1);
  EXPECT_TRUE(std::isnan(split.tests().joint_lr));
  EXPECT_TRUE(std::isnan(split.secure_outcome().chance_of_reaching(0.5)));
  split.assign(sample.responses, 2);
  EXPECT_TRUE(std::isnan(split.tests().time_lr));
  EXPECT_EQ(split.secure_outcome().chance_of_reaching(0.5), 1);
  EXPECT_EQ(split.secure_outcome().chance_of_reaching(0.51), 0);
}

}  // namespace
}  // namespace forensics
