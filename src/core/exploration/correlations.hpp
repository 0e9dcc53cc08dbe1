// Pearson's correlations between columns, each over the rows that have both.
#pragma once

#include <cstdint>
#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

inline constexpr std::size_t kMostCorrelatedColumns = 3000;

// Two square, symmetric matrices.
struct Correlations {
  std::size_t size = 0;
  std::vector<double> r;  // NaN with fewer than `fewest_pairs`, or where either column is constant
  std::vector<std::uint32_t> pairs;
};

// The columns must be centred.
Correlations pairwise_correlations(const CaseMatrix& cases, int fewest_pairs);

}  // namespace forensics
