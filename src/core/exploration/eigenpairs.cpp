#include "core/exploration/eigenpairs.hpp"

#include <Eigen/Eigenvalues>

#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// Only eigenvalues too close to tell apart need more, and then any vector of their span serves.
constexpr Index kMostSteps = 300;
constexpr Index kStepsBetweenChecks = 6;
constexpr double kExhausted = 1e-10;

// Twice, since once leaves too much behind where nearly all cancels.
void orthogonalise(const std::vector<VectorXd>& basis, VectorXd& vector) {
  for (int pass = 0; pass < 2; ++pass) {
    for (const VectorXd& known : basis) {
      poll_interrupt();
      vector -= known.dot(vector) * known;
    }
  }
}

VectorXd new_direction(const std::vector<VectorXd>& basis, Index size, Random& random) {
  VectorXd vector(size);
  for (double& element : vector) element = random.normal();
  orthogonalise(basis, vector);
  return vector;
}

Eigenpairs expand(const std::vector<VectorXd>& basis, const VectorXd& values, const MatrixXd& weights) {
  Eigenpairs pairs{values, MatrixXd::Zero(basis[0].size(), values.size())};
  for (Index k = 0; k < values.size(); ++k) {
    poll_interrupt();
    auto vector = pairs.vectors.col(k);
    for (Index step = 0; step < weights.rows(); ++step) vector += weights(step, k) * basis[step];
    if (vector.sum() < 0) vector *= -1;
  }
  return pairs;
}

}  // namespace

Eigenpairs leading_eigenpairs(const MatrixProduct& multiply, Index size, Index count, double tolerance) {
  const Index last = std::min(size, kMostSteps);
  VectorXd diagonal(last);
  VectorXd beside(last);
  Random random(0);
  std::vector<VectorXd> basis;
  VectorXd next = new_direction(basis, size, random);
  for (Index steps = 1;; ++steps) {
    basis.push_back(next.normalized());
    next = multiply(basis.back());
    diagonal[steps - 1] = next.dot(basis.back());
    const double scale = next.norm();
    orthogonalise(basis, next);
    beside[steps - 1] = next.norm();
    if (beside[steps - 1] <= kExhausted * scale && steps < last) {
      beside[steps - 1] = 0;
      next = new_direction(basis, size, random);
    }
    if (steps < last && (steps < 2 * count + kStepsBetweenChecks || steps % kStepsBetweenChecks != 0))
      continue;

    Eigen::SelfAdjointEigenSolver<MatrixXd> solver;
    solver.computeFromTridiagonal(diagonal.head(steps), beside.head(steps - 1));
    const VectorXd values = solver.eigenvalues().tail(count).reverse();
    const MatrixXd weights = solver.eigenvectors().rightCols(count).rowwise().reverse();
    const double residual = beside[steps - 1] * weights.row(steps - 1).cwiseAbs().maxCoeff();
    if (steps == last || residual <= tolerance * std::abs(values[0])) return expand(basis, values, weights);
  }
}

}  // namespace forensics
