#include "core/groups/counts.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

namespace forensics {
namespace {

TEST(ExcessTail, IsTheShareOfAllPermutations) {
  constexpr unsigned kPeople = 10;
  for (unsigned marked = 0; marked <= kPeople; ++marked) {
    for (unsigned drawn = 0; drawn < 1U << kPeople; drawn += 7) {
      const auto count_in = [&](unsigned set) { return std::popcount(set & ((1U << marked) - 1)); };
      double alike = 0;
      double as_many = 0;
      for (unsigned other = 0; other < 1U << kPeople; ++other) {
        if (std::popcount(other) != std::popcount(drawn)) continue;
        ++alike;
        as_many += count_in(other) >= count_in(drawn);
      }
      const Share group{static_cast<std::size_t>(count_in(drawn)),
                        static_cast<std::size_t>(std::popcount(drawn))};
      ASSERT_NEAR(std::exp(log_excess_tail(group, {marked, kPeople})), as_many / alike, 1e-12);
    }
  }
}

// From R's phyper.
TEST(ExcessTail, HoldsForHugeGroupsAndFarTails) {
  EXPECT_NEAR(log_excess_tail({50'400, 500'000}, {100'000, 1'000'000}), -5.5549116251, 1e-6);
  EXPECT_NEAR(log_excess_tail({49'900, 500'000}, {100'000, 1'000'000}), -0.28958918937, 1e-6);
  EXPECT_NEAR(log_excess_tail({900, 1'000}, {1'000, 1'000'000}), -6563.2627393, 1e-5);
}

// From R's binom.test.
TEST(RateInterval, IsClopperAndPearsons) {
  EXPECT_NEAR(rate_interval({3, 200}, 0.95).low, 0.0031041076216, 1e-9);
  EXPECT_NEAR(rate_interval({3, 200}, 0.95).high, 0.043208281918, 1e-9);
  EXPECT_EQ(rate_interval({0, 20}, 0.9).low, 0);
  EXPECT_NEAR(rate_interval({0, 20}, 0.9).high, 1 - std::pow(0.05, 1.0 / 20), 1e-12);
  EXPECT_EQ(rate_interval({20, 20}, 0.9).high, 1);
}

}  // namespace
}  // namespace forensics
