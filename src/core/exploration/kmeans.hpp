// Hartigan & Wong's (1979) k-means. With gaps it minimises the sum of squares over the values that are
// there, so nothing is imputed.
#pragma once

#include <cstdint>
#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

struct KMeansOptions {
  int clusters = 2;
  int restarts = 25;
  std::uint64_t seed = 1;
};

// Each row's cluster, in the best of the restarts. The columns must be centred.
std::vector<std::uint32_t> kmeans(const CaseMatrix& cases, const KMeansOptions& options);

// The same clusters, numbered in rising order of their rows' mean value.
std::vector<std::uint32_t> numbered_by_mean(std::vector<std::uint32_t> cluster,
                                            std::span<const double> values);

// Each row's share of the within-cluster sum of squares.
std::vector<double> squared_distances(const CaseMatrix& cases, std::span<const std::uint32_t> cluster);

}  // namespace forensics
