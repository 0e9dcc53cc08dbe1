// One item's curve at every node of the quadrature. In a large pool this is most of a cycle's work.
#pragma once

#include <array>
#include <span>

namespace forensics {

// P(correct) = guessing + (1 - guessing) logistic(slope z + intercept). The nodes z come in whole blocks.
struct CurveOnNodes {
  double slope;
  double intercept;
  double guessing;
  std::span<const double> nodes;
};

void tabulate_curve(const CurveOnNodes& curve, double* log_wrong, double* log_right);

// By slope, intercept and logit guessing: the gradient of the log-likelihood, and its Fisher information.
struct CurveDerivatives {
  std::array<double, 3> gradient;
  std::array<double, 9> information;
};

CurveDerivatives differentiate_curve(const CurveOnNodes& curve, const double* wrong, const double* right);

}  // namespace forensics
