#include "core/analysis/decisions.hpp"

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

struct Combined {
  double log_p = 0;
  const Evidence* strongest = nullptr;
};

// Sidak's correction of the smallest p-value, with weights. It is exact for independent lines, safe for
// positively dependent ones, and the same as Bonferroni's wherever a flag is in question.
Combined combine(const std::vector<Evidence>& lines, std::size_t row, bool flagging_only) {
  double total_weight = 0;
  double smallest = kInfinity;
  Combined combined;
  for (const Evidence& line : lines) {
    if (std::isnan(line.log_p[row]) || (flagging_only && !line.can_flag)) continue;
    total_weight += line.weight;
    // -log(1 - p) is exponential where p is uniform.
    const double log_p = line.log_p[row];
    const double log_rate =
        (log_p < -30 ? log_p : std::log(-std::log1p(-std::exp(log_p)))) - std::log(line.weight);
    if (log_rate < smallest) {
      smallest = log_rate;
      combined.strongest = &line;
    }
  }
  if (combined.strongest == nullptr) return combined;
  smallest += std::log(total_weight);
  combined.log_p = smallest < -30 ? smallest : std::log(-std::expm1(-std::exp(smallest)));
  return combined;
}

}  // namespace

std::vector<double> q_values(const std::vector<double>& log_p, Series series) {
  std::vector<std::size_t> order;
  for (std::size_t row = 0; row < log_p.size(); ++row) {
    if (!std::isnan(log_p[row])) order.push_back(row);
  }
  std::ranges::sort(order, {}, [&](std::size_t row) { return log_p[row]; });
  std::vector<double> q(log_p.size(), kNaN);
  const double tests = std::max<double>(order.size(), series.tests);
  double smallest = 1;
  for (std::size_t rank = order.size(); rank > 0; --rank) {
    const std::size_t row = order[rank - 1];
    smallest = std::min(smallest, std::exp(log_p[row]) * tests / (series.earlier_flags + rank));
    q[row] = smallest;
  }
  return q;
}

std::vector<Verdict> decide(const std::vector<Evidence>& lines, const std::vector<const char*>& obstacles,
                            double false_discovery_rate, Series series) {
  const std::size_t rows = obstacles.size();
  std::vector<double> all(rows, kNaN);
  std::vector<double> flagging(rows, kNaN);
  for (std::size_t row = 0; row < rows; ++row) {
    poll_interrupt(row);
    if (obstacles[row] != nullptr) continue;
    all[row] = combine(lines, row, false).log_p;
    flagging[row] = combine(lines, row, true).log_p;
  }
  const std::vector<double> q = q_values(flagging, series);
  std::vector<double> unflagged = all;
  for (std::size_t row = 0; row < rows; ++row) {
    if (q[row] <= false_discovery_rate) unflagged[row] = kNaN;
  }
  const std::vector<double> watch_q = q_values(unflagged);

  std::vector<Verdict> verdicts(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    poll_interrupt(row);
    Verdict& verdict = verdicts[row];
    verdict = {Status::kClear, all[row], q[row], "Nothing beyond what chance explains."};
    if (obstacles[row] != nullptr) {
      verdict.status = Status::kNotAssessable;
      verdict.reason = obstacles[row];
    } else if (const bool flagged = q[row] <= false_discovery_rate; flagged || watch_q[row] <= kWatchRate) {
      verdict.status = flagged ? Status::kFlagged : Status::kWatch;
      verdict.reason = combine(lines, row, flagged).strongest->explain(row);
    }
  }
  return verdicts;
}

}  // namespace forensics
