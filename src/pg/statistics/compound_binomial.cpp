// The compound binomial distribution, over an array and as an aggregate.
#include "core/statistics/compound_binomial.hpp"

#include <algorithm>

#include "core/common/checks.hpp"

#include "pg/statistics/moving_window.hpp"

namespace forensics::pg {
namespace {

CompoundBinomial distribution_argument(const Call& call) {
  return CompoundBinomial(call.argument<std::span<const double>>(1));
}

// The first whole number from k on. It is a double so that every numeric type converts to it.
std::int64_t count_argument(const Call& call) {
  const auto k = call.argument<double>(0);
  if (std::isnan(k)) reject_argument("k", "a number", k);
  return std::llround(std::ceil(std::clamp(k, -1.0, 0x1p53)));
}

Probability array_tail(const Call& call) {
  return distribution_argument(call).upper_tail(count_argument(call));
}

Probability array_mass(const Call& call) {
  const std::int64_t k = count_argument(call);
  const bool is_whole = k == call.argument<double>(0);
  return distribution_argument(call).mass(is_whole ? k : -1);
}

double& successes(const Summary& summary) { return summary.head_as<double>(); }

bool is_trial(const Call& call) { return !call.is_null(1) && !call.is_null(2); }

Datum summary_tail(const Call& call, double Probability::*form) {
  const Summary& summary = Summary::argument(call, 0);
  if (summary.body().empty()) return call.result(kNull);
  return with_window<CompoundBinomial>(call, summary, 1, [&](CompoundBinomial& distribution) {
    return call.result(distribution.upper_tail(std::llround(successes(summary))).*form);
  });
}

}  // namespace

SQL_FUNCTION(compound_binom_pvalue) { return call.result(array_tail(call).value); }
SQL_FUNCTION(compound_binom_log_pvalue) { return call.result(array_tail(call).log); }
SQL_FUNCTION(compound_binom_pmf) { return call.result(array_mass(call).value); }
SQL_FUNCTION(compound_binom_log_pmf) { return call.result(array_mass(call).log); }

SQL_FUNCTION(compound_binom_critical_value) {
  return call.result(distribution_argument(call).critical_value(call.argument<double>(0)));
}

SQL_FUNCTION(trial_summary_add) {
  Summary* state = Summary::state(call);
  if (state == nullptr) state = &Summary::create(SummaryKind::kTrials, numbers_of(0.0));
  if (!is_trial(call)) return state->datum();
  const auto p = call.argument<double>(2);
  check_probability("probability", p);
  successes(*state) += call.argument<bool>(1);
  return state->append(numbers_of(p)).datum();
}

SQL_FUNCTION(trial_summary_remove) {
  Summary* state = Summary::state(call);
  if (state == nullptr) return call.result(kNull);
  if (is_trial(call)) {
    state->drop_first();
    successes(*state) -= call.argument<bool>(1);
  }
  return state->datum();
}

SQL_FUNCTION(trial_summary_combine) {
  return combine_summaries(call, [](Summary& state, const Summary& other) -> Summary& {
    successes(state) += successes(other);
    return state.append(other.body());
  });
}

SQL_FUNCTION(trial_summary_pvalue) { return summary_tail(call, &Probability::value); }
SQL_FUNCTION(trial_summary_log_pvalue) { return summary_tail(call, &Probability::log); }

SQL_FUNCTION(trial_summary_critical_value) {
  return call.result(
      CompoundBinomial(Summary::argument(call, 1).body()).critical_value(call.argument<double>(0)));
}

}  // namespace forensics::pg
