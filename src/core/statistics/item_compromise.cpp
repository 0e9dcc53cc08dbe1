#include "core/statistics/item_compromise.hpp"

#include <cmath>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"

namespace forensics {

void TestLevels::check() const {
  check_level("rt_level", rt_level);
  check_level("level", level);
}

ItemTally::ItemTally(TestLevels levels) : levels(levels), fast_below(normal_quantile(levels.rt_level)) {
  levels.check();
}

void ItemTally::check_same_levels(TestLevels other) const {
  if (other == levels) return;
  throw Error(ErrorKind::kInvalidArgument, "rt_level and level must be the same throughout a test",
              concat("Found ", levels.rt_level, " and ", levels.level, ", then ", other.rt_level, " and ",
                     other.level, "."),
              "Pass constants, and roll up only summaries made with the same levels.");
}

void ItemTally::merge(const ItemTally& other) {
  check_same_levels(other.levels);
  fast_correct += other.fast_correct;
  correct += other.correct;
  residual_sum += other.residual_sum;
}

CountTest count_test(CompoundBinomial& null_distribution, std::int64_t statistic, double level) {
  return {statistic, null_distribution.mean(), null_distribution.critical_value(level),
          null_distribution.upper_tail(statistic)};
}

TimeTest time_test(const ItemTally& tally, std::int64_t size) {
  const double z = tally.residual_sum / std::sqrt(size);
  return {z, normal_quantile(tally.levels.level), {normal_cdf(z), log_normal_upper_tail(-z)}};
}

ItemWindow::ItemWindow(std::span<const double> p_correct, double rt_level)
    : size_(std::ssize(p_correct)), fast_correct_(p_correct, rt_level), correct_(p_correct) {}

void ItemWindow::move_to(std::span<const double> p_correct, std::size_t dropped) {
  size_ = std::ssize(p_correct);
  fast_correct_.move_to(p_correct, dropped);
  correct_.move_to(p_correct, dropped);
}

ItemTestResult ItemWindow::test(const ItemTally& tally) {
  const double level = tally.levels.level;
  return {size_, count_test(fast_correct_, std::llround(tally.fast_correct), level),
          count_test(correct_, std::llround(tally.correct), level), time_test(tally, size_)};
}

}  // namespace forensics
