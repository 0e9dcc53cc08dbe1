// What the whole analysis makes of exams that nobody cheated on.
#include <gtest/gtest.h>

#include <functional>

#include "support/flags.hpp"

namespace forensics {
namespace {

struct Innocence {
  const char* name;
  std::function<void(ExamDesign&)> apply;
};

class Innocent : public testing::TestWithParam<Innocence> {};

// Each explanation is tried timed and untimed, with and without a reference, and with and without positions.
TEST_P(Innocent, IsNotFlagged) {
  int items = 0;
  for (int variant = 0; variant < 8; ++variant) {
    ExamDesign design{.seed = static_cast<std::uint64_t>(variant) + 1, .examinees = 600, .items = 40};
    design.timed = variant & 1;
    design.reference_share = variant & 2 ? 0.4 : 0;
    design.has_positions = variant & 4;
    GetParam().apply(design);
    const Flags flags(design);
    EXPECT_EQ(flags.examinees.wrong, 0) << "variant " << variant;
    EXPECT_TRUE(flags.analysis.leaks.empty()) << "variant " << variant;
    items += flags.items.wrong;
  }
  // One run in twenty may flag an item.
  EXPECT_LE(items, 1);
}

// On a short item, many guesses take too long to be set aside.
TEST(GuessesByHalfOfEveryone, GiveNoItemTheShapeOfALeak) {
  for (std::uint64_t seed = 701; seed <= 706; ++seed) {
    const Flags flags(ExamDesign{.seed = seed, .rapid_guessers = 0.5});
    EXPECT_EQ(flags.items.wrong, 0) << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(
    , Innocent,
    testing::Values(Innocence{"FixedForm", [](auto& /*design*/) {}},
                    Innocence{"ShortTest", [](auto& design) { design.items = 12; }},
                    Innocence{"LinearOnTheFly",
                              [](auto& design) {
                                design.items = 120;
                                design.form = Form::kLinearOnTheFly;
                              }},
                    Innocence{"Adaptive",
                              [](auto& design) {
                                design.items = 120;
                                design.form = Form::kAdaptive;
                              }},
                    Innocence{"StrongTimeFactors", [](auto& design) { design.time_factor_share = 0.4; }},
                    Innocence{"RapidGuessing", [](auto& design) { design.rapid_guessers = 0.1; }},
                    Innocence{"GuessingAtTheEnd", [](auto& design) { design.end_guessers = 0.35; }},
                    Innocence{"GuessingBetweenTwoOptions",
                              [](auto& design) {
                                design.end_guessers = 0.2;
                                design.options = 2;
                              }},
                    Innocence{"HurryingAtTheEnd", [](auto& design) { design.end_hurriers = 0.2; }},
                    Innocence{"ExtraTime", [](auto& design) { design.extra_time = 0.1; }},
                    Innocence{"Retakes",
                              [](auto& design) {
                                design.retakers = 0.3;
                                design.items = 80;
                                design.test_length = 40;
                                design.form = Form::kLinearOnTheFly;
                              }},
                    Innocence{"StrongerAndFasterCohort",
                              [](auto& design) {
                                design.later_ability = 1;
                                design.later_speed = 0.4;
                              }},
                    Innocence{"WeakerAndSlowerCohort",
                              [](auto& design) {
                                design.later_ability = -1;
                                design.later_speed = -0.4;
                              }}),
    [](const auto& info) { return info.param.name; });

TEST(FastAndAble, IsWatchedAtMost) {
  Simulation simulation = simulate({.examinees = 800, .items = 60, .leaks = {{.share = 0.1}}});
  Responses& responses = simulation.exam.responses;
  const Mask users = simulation.leak_users();
  const std::size_t prodigy = std::ranges::find(users, 0) - users.begin();
  for (auto r = responses.begin(prodigy); r < responses.end(prodigy); ++r) {
    responses.score[r] = 1;
    responses.log_time[r] -= 2;
  }
  simulation.exam.responses.choice.clear();
  EXPECT_EQ(Flags(simulation).analysis.sittings[prodigy].status, Status::kWatch);
}

TEST(CleanExam, HasNoMoreSmallPValuesThanChanceGives) {
  const Analysis analysis =
      Flags(ExamDesign{.examinees = 4000, .items = 50, .reference_share = 0.5}).analysis;
  for (const double level : {0.05, 0.01}) {
    const auto below =
        std::ranges::count_if(analysis.sittings, [=](const Verdict& v) { return v.log_p < std::log(level); });
    EXPECT_LE(below, 1.2 * level * 4000);
  }
}

TEST(TooLittleData, IsNeverClear) {
  const Analysis few_people = Flags(ExamDesign{.examinees = 4, .items = 30}).analysis;
  const Analysis few_items = Flags(ExamDesign{.examinees = 100, .items = 3}).analysis;
  for (const auto* verdicts : {&few_people.sittings, &few_people.items, &few_items.sittings}) {
    for (const Verdict& verdict : *verdicts) EXPECT_EQ(verdict.status, Status::kNotAssessable);
  }
}

}  // namespace
}  // namespace forensics
