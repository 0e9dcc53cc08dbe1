#include "core/power/item_power.hpp"

#include <gtest/gtest.h>

#include "core/calibration/item_parameters.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

constexpr std::size_t kWindow = 50;
constexpr double kTimeIntensity = 4;

// One of the 32 conditions of the paper's power study.
struct Condition {
  ItemParameters item;
  double speed_gain;
  double correlation;
};

std::vector<Condition> conditions() {
  std::vector<Condition> all;
  all.reserve(32);
  for (int bits = 0; bits < 32; ++bits) {
    all.push_back({{bits & 1 ? 1.4 : 0.6, bits & 2 ? 1.0 : -1.0, 0.25, bits & 4 ? 2.3 : 1.4, kTimeIntensity},
                   bits & 8 ? 1.65 : 1.25,
                   bits & 16 ? 0.6 : 0});
  }
  return all;
}

// The paper's steps 1 and 2.
struct Window {
  Window(const Condition& condition, Random& random) {
    const double rho = condition.correlation;
    for (std::size_t taker = 0; taker < kWindow; ++taker) {
      const double ability = random.normal();
      p_correct.push_back(condition.item.p_correct(ability));
      speed.push_back(std::sqrt(0.35) * random.normal(rho * ability, std::sqrt(1 - rho * rho)));
    }
  }
  std::vector<double> p_correct;
  std::vector<double> speed;
};

// How often each test rejects, on responses and times drawn from the models.
std::array<double, 3> rejection_rates(const Condition& condition, const Window& window,
                                      const PowerStudy& study, std::size_t gamma, int windows,
                                      Random& random) {
  ItemWindow null_distributions(window.p_correct, study.levels.rt_level);
  std::array<double, 3> rates{};
  for (int repeat = 0; repeat < windows; ++repeat) {
    ItemTally tally(study.levels);
    for (std::size_t taker = 0; taker < kWindow; ++taker) {
      const bool knows = taker < gamma;
      const double speed = window.speed[taker] + (knows ? condition.speed_gain : 0);
      const double log_time = random.normal(kTimeIntensity - speed, 1 / condition.item.time_discrimination);
      tally.add(random.chance(knows ? study.preknowledge.p_known : window.p_correct[taker]),
                condition.item.time_residual(log_time, window.speed[taker]));
    }
    const auto [n, combined, response, time] = null_distributions.test(tally);
    rates[0] += combined.statistic >= combined.critical_value;
    rates[1] += response.statistic >= response.critical_value;
    rates[2] += time.statistic < time.critical_value;
  }
  for (double& rate : rates) rate /= windows;
  return rates;
}

void expect_simulated_power(const Condition& condition, const PowerStudy& study, Random& random) {
  constexpr int kWindows = 1500;
  const Window window(condition, random);
  const PowerCurves power = study.curves(window.p_correct);
  for (const std::size_t gamma : {0, 3, 10}) {
    const std::array exact{power.combined[gamma], power.response[gamma], power.time[gamma]};
    const std::array simulated = rejection_rates(condition, window, study, gamma, kWindows, random);
    for (std::size_t test = 0; test < exact.size(); ++test) {
      const double standard_error = std::sqrt(exact[test] * (1 - exact[test]) / kWindows);
      EXPECT_NEAR(simulated[test], exact[test], 4 * standard_error + 2.0 / kWindows) << gamma << " " << test;
    }
  }
  EXPECT_LE(std::max(power.combined[0], power.response[0]), study.levels.level);
}

TEST(ItemPower, AgreesWithSimulationInEveryConditionOfThePaper) {
  Random random(1);
  for (const Condition& condition : conditions()) {
    expect_simulated_power(condition, {condition.item.time_discrimination, {condition.speed_gain}, {}},
                           random);
  }
}

TEST(ItemPower, AgreesWithSimulationForAKeyWithErrorsAndOtherLevels) {
  Random random(2);
  const Condition condition = conditions()[3];
  expect_simulated_power(condition, {1.4, {condition.speed_gain, 0.7}, {0.2, 0.01}}, random);
}

// Median power over windows, at gamma = 0, 5, 10 and 20, as a separate program computed it.
TEST(ItemPower, MatchesIndependentlyComputedMedians) {
  Random random(3);
  for (const auto& [index, wanted] : {std::pair{12, std::array{0.035, 0.985, 1.0, 1.0}},
                                      std::pair{0, std::array{0.034, 0.445, 0.89, 0.999}}}) {
    const Condition condition = conditions()[index];
    const PowerStudy study{condition.item.time_discrimination, {condition.speed_gain}, {}};
    std::array<std::vector<double>, 4> powers;
    for (int draw = 0; draw <= 400; ++draw) {
      const PowerCurves power = study.curves(Window(condition, random).p_correct);
      for (std::size_t k = 0; k < powers.size(); ++k)
        powers[k].push_back(power.combined[std::array{0, 5, 10, 20}[k]]);
    }
    for (std::size_t k = 0; k < powers.size(); ++k) {
      std::ranges::sort(powers[k]);
      EXPECT_NEAR(powers[k][200], wanted[k], 0.005);
    }
  }
}

TEST(ItemPower, ExtremeQuantilesAreTheAblestAndTheWeakestUser) {
  const PowerStudy study{1.4, {1.25}, {0.3, 0.3}};
  const auto quantiles = study.quantile_curves(std::array{0.5, 0.9, 0.1}, std::array{0.0, 1.0}, 100, 1);
  const PowerCurves ablest = study.curves(std::array{0.9, 0.5, 0.1});
  const PowerCurves weakest = study.curves(std::array{0.1, 0.5, 0.9});
  for (const auto test : {&PowerCurves::combined, &PowerCurves::response, &PowerCurves::time}) {
    for (std::size_t gamma = 0; gamma <= 3; ++gamma) {
      EXPECT_NEAR((quantiles[0].*test)[gamma], (ablest.*test)[gamma], 1e-12);
      EXPECT_NEAR((quantiles[1].*test)[gamma], (weakest.*test)[gamma], 1e-12);
    }
  }
}

// Equation 22. This is why the reverse statistic is not offered: it has no one side on which to reject.
TEST(ReverseStatistic, ItsMeanFallsWithCheatersOnAnEasyItemAndRisesOnAHardOne) {
  const auto means = [](double difficulty) {
    Random random(4);
    const Window window({{1.4, difficulty, 0.25, 2.3, kTimeIntensity}, 1.65, 0}, random);
    std::vector<double> by_gamma;
    for (std::size_t gamma = 0; gamma <= kWindow; gamma += 10) {
      double& mean = by_gamma.emplace_back();
      for (std::size_t taker = 0; taker < kWindow; ++taker) {
        const double log_time = kTimeIntensity - window.speed[taker];
        mean += taker < gamma ? log_time - 1.65 : log_time * window.p_correct[taker];
      }
    }
    return by_gamma;
  };
  EXPECT_TRUE(std::ranges::is_sorted(means(-1), std::greater()));
  EXPECT_TRUE(std::ranges::is_sorted(means(1)));
  EXPECT_GT(means(1).back() - means(1).front(), 10);
}

}  // namespace
}  // namespace forensics
