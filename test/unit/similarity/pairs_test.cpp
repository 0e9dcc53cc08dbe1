#include "core/similarity/pairs.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

#include "support/fitted_exam.hpp"

namespace forensics {
namespace {

using PairSet = std::set<std::pair<std::uint32_t, std::uint32_t>>;

PairSet listed(const PairResults& results) {
  PairSet pairs;
  for (const SimilarPair& pair : results.listed) pairs.emplace(pair.first, pair.second);
  return pairs;
}

PairSet by_brute_force(const FittedAnswers& fitted, double log_level) {
  const auto& examinee = fitted.answers.exam().examinee;
  PairSet pairs;
  for (std::uint32_t second = 0; second < examinee.size(); ++second) {
    for (std::uint32_t first = 0; first < second; ++first) {
      if (examinee[first] != examinee[second] &&
          gbt_log_p(agreement_of(fitted, first, second)) <= log_level) {
        pairs.emplace(first, second);
      }
    }
  }
  return pairs;
}

// Copiers of every degree, so that many pairs lie close to the level on either side.
Exam with_copiers(const ExamDesign& design) {
  Exam exam = simulate(design).exam;
  Random random(design.seed);
  for (std::size_t source = 0; source < 120; source += 2) {
    copy_answers(exam, source, source + 1, random.uniform(0.3, 1), random);
  }
  return exam;
}

TEST(Pairs, ScreeningLosesNoSignificantPair) {
  for (const ExamDesign& design : {
           ExamDesign{.seed = 1, .examinees = 300, .items = 70, .retakers = 0.1, .omit_rate = 0.1},
           ExamDesign{.seed = 2, .examinees = 300, .items = 70, .has_choices = false},
           ExamDesign{.seed = 3, .examinees = 300, .items = 70, .schools = 3, .misconceptions = 0.8},
           ExamDesign{
               .seed = 4, .examinees = 300, .items = 90, .form = Form::kLinearOnTheFly, .test_length = 65},
           ExamDesign{.seed = 5,
           .examinees = 300,
           .items = 90,
           .form = Form::kAdaptive,
           .test_length = 60,
           .options = 7},
       }) {
    const FittedExam exam(with_copiers(design));
    if (design.misconceptions > 0) {
      EXPECT_GT(exam.model.factor_count, 0);
    }
    const PairSet expected = by_brute_force(exam.fitted, -std::log(compare_pairs(exam.fitted).pair_count));
    EXPECT_GE(expected.size(), 10U);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      const PairResults results = compare_pairs(exam.fitted);
      EXPECT_EQ(listed(results), expected) << design.seed << ' ' << hwy::TargetName(target);
      EXPECT_LT(results.exact_tests, results.pair_count / 10);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(Pairs, ARetakersOwnSittingsAreNoPair) {
  Exam exam = simulate({.examinees = 200, .items = 80}).exam;
  Random random(1);
  copy_answers(exam, 10, 11, 1, random);
  EXPECT_EQ(listed(compare_pairs(FittedExam(exam).fitted)), (PairSet{{10, 11}}));
  exam.examinee[11] = exam.examinee[10];
  EXPECT_EQ(listed(compare_pairs(FittedExam(exam).fitted)), PairSet{});
}

TEST(Pairs, OldSittingsMeetOnlyNewOnes) {
  Exam source = simulate({.examinees = 200, .items = 80}).exam;
  Random random(1);
  for (const auto& [first, second] : PairSet{{1, 2}, {3, 195}, {196, 197}})
    copy_answers(source, first, second, 1, random);
  const FittedExam exam(source);
  Mask is_new(190);
  is_new.resize(200, 1);
  const PairResults results = compare_pairs(exam.fitted, {.is_new = is_new});
  EXPECT_EQ(results.pair_count, 190 * 10 + 45);
  EXPECT_TRUE(listed(results).contains({3, 195}));
  EXPECT_TRUE(listed(results).contains({196, 197}));
  EXPECT_FALSE(listed(results).contains({1, 2}));
}

TEST(Pairs, PastTheLimitGroupsStayTogetherAndTheRunSaysSo) {
  Exam source = simulate({.examinees = 400, .items = 80}).exam;
  Random random(1);
  const auto& centre = source.groups[0].of_sitting;
  const auto partner =
      static_cast<std::uint32_t>(std::find(centre.begin() + 1, centre.end(), centre[0]) - centre.begin());
  copy_answers(source, 0, partner, 1, random);
  const FittedExam exam(source);

  const Batches batches = make_batches(exam.fitted, exam.answers.answering_sittings(), 150);
  std::multiset<std::uint32_t> centres;
  for (const auto& batch : batches.sittings) {
    EXPECT_LE(batch.size(), 150U);
    std::set<std::uint32_t> own;
    for (const std::uint32_t sitting : batch) own.insert(centre[sitting]);
    centres.insert(own.begin(), own.end());
  }
  EXPECT_EQ(centres.size(), source.groups[0].names.size());

  const PairResults results = compare_pairs(exam.fitted, {.limit = 150});
  EXPECT_LT(results.pair_count, 400 * 150 / 2);
  EXPECT_TRUE(listed(results).contains({0, partner}));
  EXPECT_NE(results.note.find("formed by centre and time"), std::string::npos);
}

TEST(Pairs, TimesAddBoundedEvidence) {
  Exam source = simulate({.examinees = 200, .items = 80}).exam;
  Random random(1);
  copy_answers(source, 0, 1, 1, random);
  const FittedExam exam(source);
  std::vector<float> residuals(source.responses.size());
  for (float& residual : residuals) residual = static_cast<float>(random.normal());
  std::copy_n(residuals.begin(), 80, residuals.begin() + 80);
  const SimilarPair pair = compare_pairs(exam.fitted, {.times = TimeProfiles(residuals)}).listed.at(0);
  EXPECT_LT(pair.time_log_p, -50);
  EXPECT_NEAR(pair.gbt_log_p - pair.log_p, std::log(16), 0.01);
  EXPECT_GT(pair.schooled_log_p, pair.log_p);
}

TEST(Pairs, FirmSchoolingInManySchoolsCountsAgainstNobodyButACopier) {
  for (const std::uint64_t seed : {1, 2}) {
    Exam exam =
        simulate({.seed = seed, .examinees = 800, .items = 300, .schools = 20, .misconceptions = 1}).exam;
    Random random(seed);
    copy_answers(exam, 0, 1, 0.8, random);
    const PairResults results = compare_pairs(FittedExam(exam).fitted);
    ASSERT_GT(results.listed.size(), 100U);
    PairSet beyond_schooling;
    for (const SimilarPair& pair : results.listed) {
      if (pair.schooled_log_p < std::log(0.1 / results.pair_count))
        beyond_schooling.emplace(pair.first, pair.second);
    }
    EXPECT_EQ(beyond_schooling, (PairSet{{0, 1}}));
  }
}

TEST(Pairs, TwoPeopleWhoMarkOneOptionThroughoutAreNoPair) {
  Simulation simulation = simulate({.examinees = 200, .items = 80});
  Responses& responses = simulation.exam.responses;
  for (std::uint32_t r = 0; r < responses.end(1); ++r) {
    responses.choice[r] = 2;
    responses.score[r] = simulation.items[responses.item[r]].key == 2 ? 1 : 0;
  }
  EXPECT_FALSE(listed(compare_pairs(FittedExam(simulation.exam).fitted)).contains({0, 1}));
}

TEST(Pairs, NorAreTwoWhoZigzagThroughTheOptions) {
  Simulation simulation = simulate({.examinees = 200, .items = 80});
  Responses& responses = simulation.exam.responses;
  for (std::uint32_t r = 0; r < responses.end(1); ++r) {
    responses.choice[r] = std::array<std::uint8_t, 6>{0, 1, 2, 3, 2, 1}[responses.item[r] % 6];
    responses.score[r] = simulation.items[responses.item[r]].key == responses.choice[r] ? 1 : 0;
  }
  EXPECT_FALSE(listed(compare_pairs(FittedExam(simulation.exam).fitted)).contains({0, 1}));
}

}  // namespace
}  // namespace forensics
