#include "core/exploration/factor_analysis.hpp"

#include <Eigen/LU>
#include <Eigen/SVD>
#include <algorithm>
#include <numeric>
#include <utility>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/exploration/eigenpairs.hpp"

namespace forensics {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr int kMostFactors = 50;
constexpr int kMostIterations = 1000;
constexpr double kTolerance = 1e-6;
constexpr double kVarimaxTolerance = 1e-5;  // of its criterion: R's rule, so that the rotations agree
constexpr double kLeastVariance = 1e-4;     // below this a factor is only the error of the iteration

std::vector<std::size_t> correlated_variables(const Correlations& correlations) {
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < correlations.size; ++i) {
    const auto row = std::span(correlations.r).subspan(i * correlations.size, correlations.size);
    if (std::ranges::count_if(row, [](double r) { return !std::isnan(r); }) > 1) kept.push_back(i);
  }
  return kept;
}

MatrixXd off_diagonal(const Correlations& correlations, const std::vector<std::size_t>& kept) {
  return MatrixXd::NullaryExpr(std::ssize(kept), std::ssize(kept), [&](Index i, Index j) {
    const double r = correlations.r[kept[j] * correlations.size + kept[i]];
    return i == j || std::isnan(r) ? 0 : r;
  });
}

// Puts the communalities on the diagonal and takes the leading axes, until they reproduce them.
std::pair<MatrixXd, bool> principal_axes(MatrixXd reduced, int factors) {
  reduced.diagonal() = reduced.cwiseAbs().rowwise().maxCoeff().eval();
  for (int iteration = 1;; ++iteration) {
    const Eigenpairs axes = leading_eigenpairs([&](const VectorXd& x) -> VectorXd { return reduced * x; },
                                               reduced.rows(), factors, kTolerance / 100);
    const MatrixXd loadings = axes.vectors * axes.values.cwiseMax(0).cwiseSqrt().asDiagonal();
    const VectorXd communalities = loadings.rowwise().squaredNorm().cwiseMin(1);
    const bool converged = (communalities - reduced.diagonal()).cwiseAbs().maxCoeff() < kTolerance;
    if (converged || iteration == kMostIterations) return {loadings, converged};
    reduced.diagonal() = communalities;
  }
}

MatrixXd varimax_rotation(const MatrixXd& loadings) {
  MatrixXd rotation = MatrixXd::Identity(loadings.cols(), loadings.cols());
  double criterion = 0;
  for (int iteration = 0; iteration < kMostIterations; ++iteration) {
    poll_interrupt();
    const Eigen::ArrayXXd rotated = loadings * rotation;
    const MatrixXd slope = rotated * (rotated.square().rowwise() - rotated.square().colwise().mean());
    const Eigen::JacobiSVD<MatrixXd, Eigen::NoQRPreconditioner> svd(
        loadings.transpose() * slope, Eigen::ComputeFullU | Eigen::ComputeFullV);
    rotation = svd.matrixU() * svd.matrixV().transpose();
    const double before = std::exchange(criterion, svd.singularValues().sum());
    if (criterion <= before * (1 + kVarimaxTolerance)) break;
  }
  return rotation;
}

// The least-squares fit to the varimax loadings' fourth powers, scaled to factors of unit variance.
MatrixXd promax_rotation(MatrixXd loadings) {
  for (auto row : loadings.rowwise()) row.normalize();
  const MatrixXd varimax = varimax_rotation(loadings);
  const MatrixXd rotated = loadings * varimax;
  const MatrixXd target = rotated.array() * rotated.array().abs().cube();
  const MatrixXd fit = (rotated.transpose() * rotated).inverse() * rotated.transpose() * target;
  return varimax * fit * (fit.transpose() * fit).inverse().diagonal().cwiseSqrt().asDiagonal();
}

[[noreturn]] void reject_factors(int factors, std::size_t variables) {
  throw Error(ErrorKind::kBadData, "the correlations do not support so many factors",
              concat(factors, " were asked of ", variables, " items that have a correlation."),
              "Ask for fewer factors, or lower min_pairs.");
}

}  // namespace

FactorSolution factor_analysis(const Correlations& correlations, int factors) {
  check_range("factors", factors, 1, kMostFactors);
  const std::vector<std::size_t> kept = correlated_variables(correlations);
  if (std::ssize(kept) <= factors) reject_factors(factors, kept.size());
  const auto [axes, converged] = principal_axes(off_diagonal(correlations, kept), factors);
  if (axes.col(factors - 1).squaredNorm() < kLeastVariance) reject_factors(factors, kept.size());

  MatrixXd rotation = promax_rotation(axes);
  for (auto factor : rotation.colwise()) factor *= (axes * factor).sum() < 0 ? -1 : 1;
  const MatrixXd pattern = axes * rotation;
  const MatrixXd between = (rotation.transpose() * rotation).inverse();
  const VectorXd variance = (between * pattern.transpose() * pattern).diagonal() / kept.size();
  if (!variance.allFinite()) reject_factors(factors, kept.size());

  std::vector<Index> order(factors);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](Index factor) { return variance[factor]; });

  FactorSolution solution{std::vector(correlations.size, std::vector(factors, kNaN)),
                          std::vector(correlations.size, kNaN),
                          to_vector(variance(order)),
                          {},
                          converged};
  for (Index k = 0; k < std::ssize(kept); ++k) {
    solution.loadings[kept[k]] = to_vector(pattern(k, order));
    solution.communalities[kept[k]] = axes.row(k).squaredNorm();
  }
  for (const Index factor : order) solution.factor_correlations.push_back(to_vector(between(factor, order)));
  return solution;
}

}  // namespace forensics
