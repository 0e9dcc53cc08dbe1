#include <gtest/gtest.h>

#include "core/persons/group_fit.hpp"
#include "core/persons/score_fit.hpp"
#include "core/persons/time_fit.hpp"
#include "support/model_sample.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

TEST(PersonFit, AgreesWithAberranceOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  const Responses responses = shared_exam("licensure").responses;
  const Calibration calibration = licensure_reference_calibration();
  std::map<std::string, std::vector<double>> found;
  const std::vector<GroupFit> group = group_fit(responses);
  AnswerPattern answers;
  for (std::size_t sitting = 0; sitting < group.size(); ++sitting) {
    answers.assign(responses, sitting, calibration.items);
    found["lz"].push_back(score_fit(answers).lz);
    found["lz_star"].push_back(score_fit(answers).lz_star);
    found["time_chi2"].push_back(time_chi_square({responses, sitting, calibration.items}).statistic);
    found["guttman"].push_back(group[sitting].guttman_errors);
    found["u3"].push_back(group[sitting].u3);
    found["ht"].push_back(group[sitting].ht);
  }
  for (const auto& [name, values] : found) EXPECT_LT(gap_from_examinee_reference(name, values), 5e-4) << name;
}

TEST(PersonFit, HasItsNullDistributionWithGuessingAndMissingItems) {
  constexpr std::size_t kSittings = 4000;
  ModelSample sample(200);
  for (ItemParameters& item : sample.truth.items) item.guessing = 0.15;
  sample.add_sittings(kSittings, 80);
  double lz_squares = 0;
  double star_squares = 0;
  double time_alarms = 0;
  AnswerPattern answers;
  for (std::size_t sitting = 0; sitting < kSittings; ++sitting) {
    answers.assign(sample.responses, sitting, sample.truth.items);
    lz_squares += std::pow(score_fit(answers).lz, 2);
    star_squares += std::pow(score_fit(answers).lz_star, 2);
    time_alarms += time_chi_square({sample.responses, sitting, sample.truth.items}).log_p < std::log(0.05);
  }
  EXPECT_NEAR(star_squares / kSittings, 1, 0.08);
  EXPECT_LT(lz_squares / kSittings, 0.8);
  EXPECT_NEAR(time_alarms / kSittings, 0.05, 0.012);
}

TEST(PersonFit, IsUndefinedOnOneItem) {
  AnswerPattern answers;
  EXPECT_TRUE(std::isnan(score_fit(answers).lz));
  answers.add({1.3, 0.2}, true);
  EXPECT_TRUE(std::isnan(score_fit(answers).lz_star));
  TimePattern times;
  times.add({1, 0, 0, 2, 4}, 3);
  EXPECT_TRUE(std::isnan(time_chi_square(times).statistic));
}

TEST(GroupFit, SpansGuttmanToReversedPatternsOverAnsweredItems) {
  ModelSample sample(5);
  for (const std::string_view scores :
       {"1000-", "1100-", "1100-", "1110-", "1110-", "0-11-", "11---", "-----"}) {
    std::vector<std::pair<std::uint32_t, std::int8_t>> row;
    for (const char score : scores) row.emplace_back(row.size(), score == '-' ? kUnanswered : score - '0');
    sample.add_sitting(row, 0, 0);
  }
  const std::vector<GroupFit> fits = group_fit(sample.responses);
  EXPECT_EQ(fits[1].guttman_errors, 0);
  EXPECT_EQ(fits[1].u3, 0);
  EXPECT_GT(fits[1].ht, 0);
  EXPECT_EQ(fits[5].guttman_errors, 2);
  EXPECT_EQ(fits[5].normed_guttman, 1);
  EXPECT_DOUBLE_EQ(fits[5].u3, 1);
  EXPECT_LT(fits[5].ht, 0);
  EXPECT_EQ(fits[6].guttman_errors, 0);
  EXPECT_TRUE(std::isnan(fits[6].u3) && std::isnan(fits[6].ht));
  EXPECT_TRUE(std::isnan(fits[7].guttman_errors));
}

}  // namespace
}  // namespace forensics
