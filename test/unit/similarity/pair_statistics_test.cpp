#include "core/similarity/pair_statistics.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/calibration/ability.hpp"
#include "core/common/error.hpp"
#include "core/common/random.hpp"
#include "core/similarity/match_bound.hpp"
#include "core/statistics/compound_binomial.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

TEST(PairStatistics, AgreeWithAberranceOnTheLicensureExam) {
  SKIP_WITHOUT_SHARED_DATA();
  const Exam exam = shared_exam("licensure");
  const Responses& responses = exam.responses;
  const Calibration calibration = licensure_reference_calibration();
  const auto abilities = estimate_abilities(responses, calibration, AbilityMethod::kMl);
  const SharedTable reference("reference/pair_statistics.csv");
  const auto sitting = [&](const std::string& side, std::size_t row) {
    return std::ranges::find(exam.examinee_names, reference.text(side)[row]) - exam.examinee_names.begin();
  };

  ASSERT_EQ(reference.text("first").size(), 66U);
  for (std::size_t row = 0; row < 66; ++row) {
    const auto first = sitting("first", row);
    const auto second = sitting("second", row);
    Agreement agreement;
    for (std::size_t item = 0; item < responses.item_count; ++item) {
      const double p = calibration.items[item].p_correct(abilities[first].value);
      const double q = calibration.items[item].p_correct(abilities[second].value);
      agreement.p_same_right.push_back(p * q);
      agreement.p_same_wrong.push_back((1 - p) * (1 - q));
      const int right =
          responses.score[responses.begin(first) + item] + responses.score[responses.begin(second) + item];
      agreement.same_right += right == 2;
      agreement.same_wrong += right == 0;
    }
    EXPECT_NEAR(omega(agreement), reference.numbers("omega")[row], 2e-4);
    EXPECT_NEAR(gbt_log_p(agreement), std::log(reference.numbers("gbt_p")[row]), 1e-3);
    EXPECT_NEAR(std::log(m4_p_value(agreement)), std::log(reference.numbers("m4_p")[row]), 2e-3) << row;
  }
}

TEST(PairStatistics, M4AgreesWithEnumerationOfEveryOutcome) {
  Agreement agreement{0, 0, {0.5, 0.1, 0.7, 0.3, 0.25, 0.6}, {0.1, 0.3, 0.05, 0.2, 0.15, 0.02}};
  std::map<std::pair<std::size_t, std::size_t>, double> mass;
  for (int outcome = 0; outcome < 729; ++outcome) {
    std::array<std::size_t, 3> counts{};
    double p = 1;
    for (int item = 0, rest = outcome; item < 6; ++item, rest /= 3) {
      const double right = agreement.p_same_right[item];
      const double wrong = agreement.p_same_wrong[item];
      p *= std::array{right, wrong, 1 - right - wrong}[rest % 3];
      ++counts[rest % 3];
    }
    mass[{counts[0], counts[1]}] += p;
  }
  const auto tail = [&](auto from) {
    double sum = 0;
    for (const auto& [counts, p] : mass)
      sum += counts.first >= from.first && counts.second >= from.second ? p : 0;
    return sum;
  };
  for (const auto& observed : mass) {
    double expected = 0;
    for (const auto& [counts, p] : mass) expected += tail(counts) <= tail(observed.first) ? p : 0;
    std::tie(agreement.same_right, agreement.same_wrong) = observed.first;
    EXPECT_NEAR(m4_p_value(agreement), expected, 1e-12);
  }
}

TEST(PairStatistics, HandleNoItemsAndTooMany) {
  EXPECT_TRUE(std::isnan(omega({})));
  EXPECT_EQ(gbt_log_p({}), 0);
  EXPECT_EQ(m4_p_value({}), 1);
  const std::vector<double> many(kMostM4Items + 1, 0.25);
  EXPECT_TRUE(std::isnan(m4_p_value({0, 0, many, many})));
}

TEST(PairStatistics, RejectWhatNoPairCouldGive) {
  EXPECT_THROW(check_agreement({0, 0, {0.5}, {}}), Error);
  EXPECT_THROW(check_agreement({1, 1, {0.5}, {0.1}}), Error);
  EXPECT_THROW(check_agreement({0, 0, {0.7}, {0.4}}), Error);
  EXPECT_THROW(check_agreement({0, 0, {kNaN}, {0.4}}), Error);
}

TEST(MatchBound, NeverExceedsTheExactTail) {
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::vector<double> p(1 + random.index(120));
    const double shape = std::exp(random.normal());
    double mean = 0;
    double variance = 0;
    for (double& one : p) {
      one = std::pow(random.uniform(), shape);
      mean += one;
      variance += one * (1 - one);
    }
    CompoundBinomial count(p);
    for (std::int64_t k = 0; k <= std::ssize(p); ++k) {
      ASSERT_LE(least_log_tail(k, p.size(), mean, variance), count.upper_tail(k).log);
    }
  }
}

}  // namespace
}  // namespace forensics
