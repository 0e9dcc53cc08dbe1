#include "core/honest/usable.hpp"

#include <gtest/gtest.h>

#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

Responses usable_of(const Exam& exam) { return usable_responses(exam, calibrate(exam.responses, {})); }

double share_set_aside(const ExamDesign& design, Behaviour behaviour) {
  const Simulation simulation = simulate(design);
  const Responses usable = usable_of(simulation.exam);
  double count = 0;
  double set_aside = 0;
  for (std::size_t r = 0; r < usable.size(); ++r) {
    if (simulation.behaviour[r] != behaviour) continue;
    ++count;
    set_aside += !usable.answered(r);
  }
  return set_aside / count;
}

TEST(UsableResponses, LeaveOutGuessesAndMemoriesButNotLeaks) {
  EXPECT_GT(share_set_aside({.has_positions = false, .rapid_guessers = 0.05}, Behaviour::kGuess), 0.8);
  EXPECT_GT(share_set_aside({.end_hurriers = 0.2}, Behaviour::kHurry), 0.5);
  EXPECT_EQ(share_set_aside({.retakers = 0.2}, Behaviour::kMemory), 1);
  EXPECT_LT(share_set_aside({.leaks = {{.speed_gain = 2}}}, Behaviour::kPreknowledge), 0.1);
  EXPECT_LT(share_set_aside({}, Behaviour::kRegular), 0.02);
}

TEST(UsableResponses, ConditionTimesOnPartialCredit) {
  Exam exam = simulate({.items = 10, .has_positions = false}).exam;
  Responses& responses = exam.responses;
  const Responses plain = usable_of(exam);
  // Every other sitting gets half marks for its wrong answers, and takes twice as long over them.
  for (std::size_t r = 0; r < responses.size(); ++r) {
    const bool is_half = responses.score[r] == 0 && r / 10 % 2 == 1;
    responses.points.push_back(is_half ? 0.5F : static_cast<float>(responses.score[r]));
    responses.log_time[r] += is_half ? 0.7F : 0;
  }
  const Responses levelled = usable_of(exam);
  std::array<double, 2> change{};
  double count = 0;
  for (std::size_t r = 0; r < responses.size(); ++r) {
    if (levelled.score[r] != 0 || !plain.timed(r)) continue;
    change[r / 10 % 2] += levelled.log_time[r] - plain.log_time[r];
    count += 0.5;
  }
  EXPECT_NEAR((change[1] - change[0]) / count, 0, 0.1);
}

}  // namespace
}  // namespace forensics
