// Toton & Maynes's (2019) conditional zRT, equation 1:
//
//   zRT = (ln RT - mean) / SD,
//
// with the mean and sample SD of the reference group's log times on the same item with the same score.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "core/common/distributions.hpp"

namespace forensics {

// NaN for a time that is zero, negative or not finite.
inline double usable_log_time(double seconds) {
  return seconds > 0 && std::isfinite(seconds) ? std::log(seconds) : kNaN;
}

// Welford's running moments of one cell. Equal values leave `squares` exactly 0.
struct CellMoments {
  double count = 0;
  double mean = 0;
  double squares = 0;  // summed about the mean

  void add(double value) { merge({1, value, 0}); }

  void merge(const CellMoments& other) {
    if (other.count == 0) return;
    const double gap = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + gap * gap * count * share;
    mean += gap * share;
    count += other.count;
  }

  double sd() const { return count > 1 ? std::sqrt(squares / (count - 1)) : kNaN; }

  // NaN unless the cell holds two different values.
  double z(double value) const { return squares > 0 ? (value - mean) / sd() : kNaN; }
};

// One item's reference is a list of these, in rising order of score.
struct ScoreCell {
  double score = 0;
  CellMoments log_times;
};

// Where the cell of this score is, or belongs.
inline std::size_t cell_position(std::span<const ScoreCell> cells, double score) {
  return std::ranges::lower_bound(cells, score, {}, &ScoreCell::score) - cells.begin();
}

// NaN where the time or the cell is unusable.
inline double conditional_zrt(double seconds, double score, std::span<const ScoreCell> reference) {
  const std::size_t at = cell_position(reference, score);
  if (at == reference.size() || reference[at].score != score) return kNaN;
  return reference[at].log_times.z(usable_log_time(seconds));
}

}  // namespace forensics
