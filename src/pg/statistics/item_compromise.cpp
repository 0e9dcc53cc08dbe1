// van der Linden & Belov's item test, as an aggregate.
#include "core/statistics/item_compromise.hpp"

#include "core/common/checks.hpp"

#include "pg/statistics/moving_window.hpp"

namespace forensics::pg {
namespace {

// The arguments of the transition functions, after the state.
enum Argument { kCorrect = 1, kProbability, kResidual, kRtLevel, kLevel };

// Taking a larger residual back out of a sum would leave its rounding error behind.
constexpr double kLargestRemovable = 1000;

TestLevels levels_argument(const Call& call) {
  TestLevels levels;
  if (call.argument_count() > kRtLevel) levels.rt_level = call.required<double>(kRtLevel, "rt_level");
  if (call.argument_count() > kLevel) levels.level = call.required<double>(kLevel, "level");
  return levels;
}

bool is_complete(const Call& call) {
  return !call.is_null(kCorrect) && !call.is_null(kProbability) && !call.is_null(kResidual) &&
         !std::isnan(call.argument<double>(kResidual));
}

ItemTally& tally(const Summary& summary) { return summary.head_as<ItemTally>(); }

}  // namespace

SQL_FUNCTION(item_summary_add) {
  const TestLevels levels = levels_argument(call);
  Summary* state = Summary::state(call);
  if (state == nullptr) state = &Summary::create(SummaryKind::kItem, numbers_of(ItemTally(levels)));
  tally(*state).check_same_levels(levels);
  if (!is_complete(call)) return state->datum();
  const auto p = call.argument<double>(kProbability);
  const auto residual = call.argument<double>(kResidual);
  check_probability("p_correct", p);
  check_range("residual", residual, -kLargestResidual, kLargestResidual);
  tally(*state).add(call.argument<bool>(kCorrect), residual);
  return state->append(numbers_of(p)).datum();
}

// NULL makes the executor add up the frame afresh.
SQL_FUNCTION(item_summary_remove) {
  Summary* state = Summary::state(call);
  if (state == nullptr) return call.result(kNull);
  if (!is_complete(call)) return state->datum();
  const auto residual = call.argument<double>(kResidual);
  if (std::abs(residual) > kLargestRemovable) return call.result(kNull);
  state->drop_first();
  tally(*state).add(call.argument<bool>(kCorrect), residual, -1);
  return state->datum();
}

SQL_FUNCTION(item_summary_combine) {
  return combine_summaries(call, [](Summary& state, const Summary& other) -> Summary& {
    tally(state).merge(tally(other));
    return state.append(other.body());
  });
}

SQL_FUNCTION(item_summary_test) {
  const Summary& summary = Summary::argument(call, 0);
  if (summary.body().empty()) return call.result(kNull);
  return with_window<ItemWindow>(call, summary, tally(summary).levels.rt_level, [&](ItemWindow& window) {
    const auto [n, combined, response, time] = window.test(tally(summary));
    return call.record(n, combined.statistic, combined.expected, combined.critical_value, combined.p.value,
                       combined.p.log, response.p.value, time.p.value, response.statistic, response.expected,
                       response.critical_value, response.p.log, time.statistic, time.critical_value,
                       time.p.log);
  });
}

}  // namespace forensics::pg
