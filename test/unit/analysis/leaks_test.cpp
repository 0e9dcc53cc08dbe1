// What the whole analysis finds when there is something to find.
#include <gtest/gtest.h>

#include "support/flags.hpp"

namespace forensics {
namespace {

struct Case {
  const char* name;
  ExamDesign design;
  double examinees_found;
  double items_found;
};

ExamDesign exam_with(LeakDesign leak, double reference_share) {
  return {.examinees = 700,
          .items = 70,
          .has_choices = false,
          .reference_share = reference_share,
          .leaks = {leak}};
}

template <typename Change>
ExamDesign changed(ExamDesign design, Change change) {
  change(design);
  return design;
}

class Leaks : public testing::TestWithParam<Case> {};

TEST_P(Leaks, AreFoundWithFewFalseFlags) {
  const Flags flags(GetParam().design);
  EXPECT_EQ(flags.analysis.leaks.size(), 1);
  EXPECT_GE(flags.examinees.found(), GetParam().examinees_found);
  EXPECT_GE(flags.items.found(), GetParam().items_found);
  EXPECT_LE(flags.examinees.wrong, 1 + flags.examinees.right / 50);
  EXPECT_LE(flags.items.wrong, 2);
}

INSTANTIATE_TEST_SUITE_P(
    , Leaks,
    testing::Values(
        Case{"WithAReference", exam_with({}, 0.4), 0.9, 0.9}, Case{"WithoutOne", exam_with({}, 0), 0.9, 0.9},
        Case{"UsedByMost", exam_with({.share = 0.75}, 0), 0.95, 0.95},
        Case{"UsedByEveryoneAfterTheReference", exam_with({.share = 1}, 0.3), 0.95, 0.95},
        Case{"OfMostItems", exam_with({.items = 50, .share = 0.1}, 0), 0.9, 0.9},
        Case{"OfAFewItems", exam_with({.items = 6, .share = 0.15, .speed_gain = 1.5}, 0.4), 0.7, 1},
        Case{"WithErrorsInTheKey", exam_with({.items = 25, .key_errors = 0.2}, 0), 0.9, 0.95},
        Case{"UsedAtANormalPace", exam_with({.items = 30, .share = 0.25, .speed_gain = 0}, 0.4), 0.4, 0.8},
        Case{"OnAnUntimedTest",
             changed(exam_with({.items = 30, .share = 0.25}, 0.4), [](auto& d) { d.timed = false; }), 0.4,
             0.8},
        Case{"OnALinearOnTheFlyTest",
             changed(exam_with({.items = 50, .share = 0.1}, 0),
                     [](auto& d) {
                       d.items = 200;
                       d.form = Form::kLinearOnTheFly;
                     }),
             0.85, 0.85},
        // Half of an adaptive pool is hardly ever given.
        Case{"OnAnAdaptiveTest",
             changed(exam_with({.items = 50, .share = 0.1}, 0),
                     [](auto& d) {
                       d.items = 160;
                       d.form = Form::kAdaptive;
                     }),
             0.85, 0.4}),
    [](const auto& info) { return info.param.name; });

TEST(SingleItem, IsFoundAgainstAReferenceAndAccusesNobody) {
  const Flags flags(exam_with({.items = 1, .share = 0.3, .speed_gain = 1.25}, 0.4));
  EXPECT_EQ(flags.items.right, 1);
  EXPECT_LE(flags.items.wrong, 1);
  EXPECT_EQ(flags.examinees.right + flags.examinees.wrong, 0);
}

TEST(SingleItem, IsFoundAgainstEarlierSittings) {
  EXPECT_EQ(Flags(exam_with({.items = 1, .share = 0.4, .start_day = 100}, 0)).items.right, 1);
}

TEST(SingleItem, IsFoundByTheShapeOfItsTimes) {
  Simulation simulation = simulate(changed(exam_with({.items = 1, .share = 0.15, .speed_gain = 1.65}, 0),
                                           [](auto& design) { design.examinees = 2000; }));
  simulation.exam.taken_at.clear();
  EXPECT_EQ(Flags(simulation).items.right, 1);
}

TEST(Reference, IsAssessedToo) {
  Simulation simulation = simulate(exam_with({.share = 0.15}, 0.4));
  const Mask users = simulation.leak_users();
  const std::size_t user = std::ranges::find(users, 1) - users.begin();
  simulation.exam.is_reference[user] = 1;
  EXPECT_EQ(Flags(simulation).analysis.sittings[user].status, Status::kFlagged);
}

TEST(LargeExam, ShowsALeakTooRareForItsSample) {
  const Flags flags(changed(exam_with({.items = 20, .share = 0.002, .speed_gain = 1.25}, 0),
                            [](auto& design) { design.examinees = 20000; }));
  EXPECT_GE(flags.examinees.found(), 0.9);
  EXPECT_LE(flags.examinees.wrong, 1);
}

TEST(ManyLeaks, StopTheSearchAtItsLimitAndSaySo) {
  const Flags flags(
      ExamDesign{.examinees = 600,
                 .items = 170,
                 .has_choices = false,
                 .leaks = std::vector<LeakDesign>(14, {.items = 12, .share = 0.03, .speed_gain = 1.5})});
  EXPECT_EQ(flags.analysis.leaks.size(), 12);
  EXPECT_EQ(std::ranges::count(flags.analysis.findings.limits, "too many leaks", &QualityFinding::problem),
            1);
}

bool can_flag(const Analysis& analysis, const std::string& line) {
  return std::ranges::find(analysis.findings.sittings, line, &Evidence::name)->can_flag;
}

TEST(ErrorRate, IsNotSpentOnAKindOfCheatingThatWasNotFound) {
  const Flags honest(ExamDesign{.examinees = 400});
  EXPECT_TRUE(can_flag(honest.analysis, "leak"));
  EXPECT_FALSE(can_flag(honest.analysis, "ring"));

  const Flags ring(ExamDesign{.examinees = 400,
                              .leaks = {{.items = 40, .share = 0.03, .speed_gain = 0, .key_errors = 0.3}}});
  ASSERT_TRUE(ring.analysis.leaks.empty());
  EXPECT_FALSE(can_flag(ring.analysis, "leak"));
  EXPECT_GT(ring.examinees.found(), 0.9);
}

}  // namespace
}  // namespace forensics
