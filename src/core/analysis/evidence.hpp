// What a detector hands to the decisions.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/data/quality.hpp"

namespace forensics {

// The weight of the lines that most cheating shows in. Others have 1.
inline constexpr double kMainWeight = 4;

// One line of evidence, on every sitting or on every item.
struct Evidence {
  std::string name;  // results show it in the column <name>_p_value
  // Natural logs of p-values that allow for every search behind them; NaN where the line has no say.
  std::vector<double> log_p;
  // A plain sentence on one row. Asked only where this line is the reason for a flag or a watch.
  std::function<std::string(std::size_t row)> explain;
  double weight = 1;     // its share of the error rate, against the other lines' weights
  bool can_flag = true;  // otherwise it counts in the p-value, but not in the q-value
};

struct Findings {
  std::vector<Evidence> sittings;
  std::vector<Evidence> items;
  std::vector<QualityFinding> limits;  // that the detectors reached

  void note_limit(std::string problem, std::size_t count, std::string action) {
    limits.push_back({std::move(problem), std::move(action), static_cast<std::int64_t>(count), {}, {}});
  }
};

}  // namespace forensics
