// Joins each row's lines of evidence into one p-value, and decides at a false discovery rate.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/analysis/evidence.hpp"
#include "core/common/distributions.hpp"

namespace forensics {

enum class Status : std::uint8_t { kClear, kWatch, kFlagged, kNotAssessable };

// Worth a look: of the rows watched, at most about a quarter are there by chance.
inline constexpr double kWatchRate = 0.25;

// The decision on one sitting or item. Numbers are NaN where it is not assessable.
struct Verdict {
  Status status = Status::kNotAssessable;
  double log_p = kNaN;
  double q_value = kNaN;
  std::string reason;
};

inline bool is_suspect(const Verdict& verdict) {
  return verdict.status == Status::kFlagged || verdict.status == Status::kWatch;
}

// Where the rows are one batch of a longer series, the false discovery rate is that of the whole series.
struct Series {
  double tests = 0;  // in all its batches
  double earlier_flags = 0;
};

// `obstacles` gives, for each row, the reason why it cannot be assessed, or nullptr.
std::vector<Verdict> decide(const std::vector<Evidence>& lines, const std::vector<const char*>& obstacles,
                            double false_discovery_rate, Series series = {});

// Benjamini and Hochberg's adjusted p-values. A NaN is no test, and stays NaN.
std::vector<double> q_values(const std::vector<double>& log_p, Series series = {});

}  // namespace forensics
