#include "core/simulation/simulator.hpp"

#include <gtest/gtest.h>

#include <numeric>

#include "core/statistics/conditional_zrt.hpp"

namespace forensics {
namespace {

// Standardised departures from the true models, of the responses that came about in one way.
struct Residuals {
  Residuals(const Simulation& made, Behaviour behaviour) {
    const Responses& responses = made.exam.responses;
    for (std::size_t s = 0; s < made.sittings.size(); ++s) {
      for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
        if (made.behaviour[r] != behaviour) continue;
        const ItemParameters& item = made.items[responses.item[r]].parameters;
        const double p = item.p_correct(made.sittings[s].ability);
        const double z = item.time_residual(responses.log_time[r], made.sittings[s].speed);
        score.add((responses.score[r] - p) / std::sqrt(p * (1 - p)));
        time.add(z);
        log_seconds.add(z / item.time_discrimination);
        product.add(z * (responses.score[r] - p));
      }
    }
  }

  CellMoments score, time, log_seconds, product;
};

int total(const Mask& mask) { return std::accumulate(mask.begin(), mask.end(), 0); }

TEST(Simulator, TextbookExamsFollowTheModelsInEveryForm) {
  for (const Form form : {Form::kFixed, Form::kLinearOnTheFly, Form::kAdaptive}) {
    const Residuals found(simulate(ExamDesign{.examinees = 4000, .form = form, .guessing = 0.2}.textbook()),
                          Behaviour::kRegular);
    const double allowed = 4 / std::sqrt(found.time.count);
    EXPECT_NEAR(found.score.mean, 0, allowed);
    EXPECT_NEAR(found.time.mean, 0, allowed);
    EXPECT_NEAR(found.time.sd(), 1, allowed);
    EXPECT_NEAR(found.product.mean, 0, allowed);
  }
}

TEST(Simulator, WrongAnswersAreSlowerByDefault) {
  EXPECT_LT(Residuals(simulate({}), Behaviour::kRegular).product.mean, -0.03);
}

TEST(Simulator, AdaptiveFormsGiveHarderItemsToAblerPeople) {
  const Simulation made = simulate({.items = 400, .form = Form::kAdaptive, .test_length = 30});
  const Responses& responses = made.exam.responses;
  std::array<CellMoments, 2> difficulty;
  for (std::size_t s = 0; s < made.sittings.size(); ++s) {
    const auto items = std::span(responses.item).subspan(responses.begin(s), 30);
    EXPECT_EQ(std::ranges::adjacent_find(items, std::greater_equal()), items.end());
    for (const std::uint32_t item : items) {
      difficulty[made.sittings[s].ability > 0].add(made.items[item].parameters.difficulty);
    }
  }
  EXPECT_GT(difficulty[1].mean, difficulty[0].mean + 0.3);
}

TEST(Simulator, ALeakHasItsSizeAndGainAndChangesOnlyItsUsers) {
  const Simulation clean = simulate({.reference_share = 0.5});
  const Simulation leaked = simulate(
      {.reference_share = 0.5, .leaks = {{.items = 30, .share = 0.2, .speed_gain = 0.7, .recall = 0.8}}});
  EXPECT_EQ(total(leaked.leaked_items()), 30);
  EXPECT_EQ(total(leaked.leak_users()), 100);
  const Residuals known(leaked, Behaviour::kPreknowledge);
  EXPECT_NEAR(known.log_seconds.mean, -0.7, 0.05);
  EXPECT_NEAR(known.time.count, 0.8 * 3000, 90);
  for (std::size_t s = 0; s < clean.sittings.size(); ++s) {
    const auto times = [s](const Simulation& made) {
      return std::span(made.exam.responses.log_time).subspan(s * 100, 100);
    };
    EXPECT_EQ(std::ranges::equal(times(clean), times(leaked)), leaked.sittings[s].leak == kNoLeak);
  }
}

TEST(Simulator, InnocentBehaviourHasItsEffect) {
  const Simulation made = simulate({.rapid_guessers = 0.1, .end_hurriers = 0.1, .retakers = 0.1});
  EXPECT_LT(Residuals(made, Behaviour::kGuess).log_seconds.mean, -2.5);
  EXPECT_NEAR(Residuals(made, Behaviour::kHurry).log_seconds.mean, -0.7, 0.06);
  EXPECT_NEAR(Residuals(made, Behaviour::kMemory).log_seconds.mean, -0.6, 0.06);
  EXPECT_GT(Residuals(made, Behaviour::kMemory).score.mean, 0.3);
}

}  // namespace
}  // namespace forensics
