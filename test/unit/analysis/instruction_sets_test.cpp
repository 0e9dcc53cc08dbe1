#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "support/flags.hpp"

namespace forensics {
namespace {

std::vector<bool> flags_of(const Analysis& analysis) {
  std::vector<bool> flags;
  for (const auto* verdicts : {&analysis.sittings, &analysis.items}) {
    for (const Verdict& verdict : *verdicts) flags.push_back(verdict.status == Status::kFlagged);
  }
  return flags;
}

TEST(InstructionSets, GiveTheSameFlags) {
  for (const ExamDesign& design : std::vector<ExamDesign>{
           {.seed = 1, .examinees = 500, .items = 61, .leaks = {{.items = 15, .share = 0.1}}},
           {.seed = 2,
           .examinees = 400,
           .items = 100,
           .leaks = {{.items = 80, .share = 0.04, .speed_gain = 0, .key_errors = 0.3}}},
           {.seed = 3,
           .examinees = 600,
           .items = 120,
           .form = Form::kAdaptive,
           .test_length = 45,
           .reference_share = 0.5,
           .leaks = {{.items = 40, .share = 0.1}}}}) {
    const Simulation simulation = simulate(design);
    const std::vector<bool> expected = flags_of(analyze_by_default(simulation.exam));
    EXPECT_GT(std::ranges::count(expected, true), 5) << design.seed;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(flags_of(analyze_by_default(simulation.exam)), expected)
          << design.seed << ' ' << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace forensics
