// van der Linden & Belov's (2023) test of one item on a window of test takers, with the two separate
// tests of their appendix.
//
//   combined       Z = the number of answers both correct and fast (13), compound binomial with
//                  probabilities rt_level * p_correct (17)
//   response-only  X = the number correct (11), compound binomial with probabilities p_correct (A.4)
//   time-only      the sum of log times (12), standardised by (A.8) and (A.9); small is suspicious
#pragma once

#include <cstdint>
#include <span>

#include "core/statistics/compound_binomial.hpp"

namespace forensics {

// Far beyond any real standardised log time, and small enough that no sum overflows.
inline constexpr double kLargestResidual = 1e9;

struct TestLevels {
  double rt_level = 0.05;  // a time below this quantile of its distribution is fast (15)
  double level = 0.05;     // of the tests on the whole window

  void check() const;
  bool operator==(const TestLevels&) const = default;
};

// What the tests need of a window, besides each test taker's probability of a correct answer.
struct ItemTally {
  explicit ItemTally(TestLevels levels = {});

  // `residual` is the standardised log time. A weight of -1 takes a response back out.
  void add(bool is_correct, double residual, double weight = 1) {
    fast_correct += is_correct && residual < fast_below ? weight : 0;
    correct += is_correct ? weight : 0;
    residual_sum += weight * residual;
  }
  // Both throw unless the levels are the same.
  void merge(const ItemTally& other);
  void check_same_levels(TestLevels other) const;

  TestLevels levels;
  double fast_below;
  double fast_correct = 0;
  double correct = 0;
  double residual_sum = 0;
};

struct CountTest {
  std::int64_t statistic;
  double expected;
  std::int64_t critical_value;  // rejects at this count or above
  Probability p;
};

struct TimeTest {
  double statistic;
  double critical_value;  // rejects below this (A.11)
  Probability p;
};

struct ItemTestResult {
  std::int64_t n;
  CountTest combined;
  CountTest response;
  TimeTest time;
};

CountTest count_test(CompoundBinomial& null_distribution, std::int64_t statistic, double level);
TimeTest time_test(const ItemTally& tally, std::int64_t size);

// The null distributions of a window, which can move as CompoundBinomial's does.
class ItemWindow {
 public:
  ItemWindow(std::span<const double> p_correct, double rt_level);
  void move_to(std::span<const double> p_correct, std::size_t dropped);
  ItemTestResult test(const ItemTally& tally);

 private:
  std::int64_t size_;
  CompoundBinomial fast_correct_;
  CompoundBinomial correct_;
};

// `p_correct` has one entry for each response in the tally. With none, the time test is NaN.
inline ItemTestResult item_compromise_test(std::span<const double> p_correct, const ItemTally& tally) {
  return ItemWindow(p_correct, tally.levels.rt_level).test(tally);
}

}  // namespace forensics
