#include <gtest/gtest.h>

#include "core/analysis/decisions.hpp"
#include "core/common/random.hpp"
#include "core/monitoring/onset.hpp"
#include "core/monitoring/wager.hpp"
#include "core/monitoring/window.hpp"

namespace forensics {
namespace {

constexpr int kYear = 365;
constexpr double kExactBaseline = 1e12;

// A day's log likelihood ratio for a normal mean of 1 against 0.
void add_day(Wager& wager, int day, double mean, Random& random) {
  wager.add_day(day, random.normal(mean) - 0.5, 1, kExactBaseline, kYear);
}

TEST(Wager, KeepsItsLevelOverAYearOfDailyLooks) {
  constexpr int kYears = 3000;
  Random random(1);
  int alarms = 0;
  for (int year = 0; year < kYears; ++year) {
    Wager wager;
    for (int day = 0; day < kYear; ++day) add_day(wager, day, 0, random);
    alarms += wager.log_peak > -std::log(0.05);
  }
  EXPECT_LT(alarms, 0.05 * kYears);
  EXPECT_GT(alarms, 0.015 * kYears);
}

TEST(Wager, IsNoSlowerAfterALongCleanHistory) {
  const auto mean_delay = [](int clean_days) {
    constexpr int kTrials = 300;
    Random random(2);
    double total = 0;
    for (int trial = 0; trial < kTrials; ++trial) {
      Wager wager;
      int day = 0;
      for (; day < clean_days; ++day) add_day(wager, day, 0, random);
      for (; wager.log_wealth < std::log(1000); ++day) add_day(wager, day, 1, random);
      total += day - clean_days;
    }
    return total / kTrials;
  };
  EXPECT_NEAR(mean_delay(1000), mean_delay(50), 2);
}

TEST(Wager, DoesNotLetTheBaselinesErrorGrowWithoutBound) {
  Wager wager;
  for (int day = 0; day < 10'000; ++day) wager.add_day(day, 0.05, 10, 400, kYear);
  EXPECT_LT(wager.log_peak, 0.005 * 400);
}

TEST(Series, HoldsTheRateOverAllItsBatches) {
  constexpr int kYears = 200;
  constexpr int kBatch = 5;
  Random random(3);
  int years_with_a_flag = 0;
  for (int year = 0; year < kYears; ++year) {
    bool any = false;
    for (int day = 0; day < kYear; ++day) {
      std::vector<double> log_p(kBatch);
      for (double& value : log_p) value = std::log(random.uniform());
      any |= std::ranges::min(q_values(log_p, {.tests = kYear * kBatch})) <= 0.1;
    }
    years_with_a_flag += any;
  }
  EXPECT_NEAR(years_with_a_flag, 0.1 * kYears, 11);
}

TEST(Onset, IsNotMisledByOneEarlyUser) {
  std::vector<DatedUse> sittings;
  sittings.reserve(2000);
  for (int s = 0; s < 2000; ++s)
    sittings.push_back({static_cast<double>(s), s == 300 || (s >= 1500 && s % 10 == 0)});
  const Onset onset = estimate_onset(sittings);
  EXPECT_EQ(onset.likeliest, 1500);
  EXPECT_NEAR(onset.earliest, 1470, 10);
  EXPECT_TRUE(std::isnan(estimate_onset({{1, false}}).likeliest));
}

Window window_of(int days, int daily, double now = kInfinity) {
  Roster roster;
  for (int s = 0; s < days * daily; ++s) roster.sittings.emplace_back().taken_at = (s + 0.5) * kDay / daily;
  return divide(roster, {.standing = std::vector(roster.sittings.size(), Standing::kNew)}, -kInfinity,
                5 * kDay, now);
}

TEST(Window, StartsAtMidnightAndHoldsEnoughSittings) {
  EXPECT_EQ(window_of(20, 200).open_from, 14 * kDay);
  EXPECT_EQ(window_of(100, 10).open_from, 50 * kDay);
  EXPECT_EQ(window_of(10, 10).open_from, -kInfinity);
}

TEST(Window, IgnoresDatesInTheFuture) { EXPECT_EQ(window_of(20, 200, 10 * kDay).open_from, 4 * kDay); }

}  // namespace
}  // namespace forensics
