// Principal-axis factoring with Hendrickson & White's (1964) promax rotation, under Kaiser's normalisation.
#pragma once

#include <vector>

#include "core/exploration/correlations.hpp"

namespace forensics {

// Factors come in falling order of variance, and each one's loadings have a positive sum.
struct FactorSolution {
  std::vector<std::vector<double>> loadings;  // by variable, then factor; NaN if it has no correlation
  std::vector<double> communalities;          // by variable
  std::vector<double> variance_explained;     // by factor, as a share of the variables' total
  std::vector<std::vector<double>> factor_correlations;
  bool converged = false;
};

// An unknown correlation counts as 0.
FactorSolution factor_analysis(const Correlations& correlations, int factors);

}  // namespace forensics
