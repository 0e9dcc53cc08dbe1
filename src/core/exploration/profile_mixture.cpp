#include "core/exploration/profile_mixture.hpp"

#include <Eigen/Cholesky>
#include <numbers>

#include "core/common/interrupt.hpp"
#include "core/exploration/row_kernels.hpp"

namespace forensics {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kNegligibleGain = 1e-6;  // in log-likelihood, for each row
// A variable that few cases have could be fitted exactly, at an infinite likelihood. These prevent it.
constexpr double kLeastVariance = 0.05;
constexpr double kRidge = 1e-3;

// One row's z, given information = B' B and score = B' x over its columns, both weighted by precision.
class Posterior {
 public:
  Posterior(const VectorXd& shares, Index size)
      : z(size), z_squared(size, size), log_shares_(shares.array().log()), k_(shares.size()), q_(size - k_) {}

  // Returns the terms of the row's log density that depend on B.
  double update(const MatrixXd& information, const VectorXd& score) {
    if (information != information_) prepare(information);
    pulls_ = (-information.bottomLeftCorner(q_, k_)).colwise() + score.tail(q_);
    factor_means_ = covariance_.lazyProduct(pulls_);

    auto chances = z.head(k_);
    chances =
        log_shares_ + score.head(k_) +
        (pulls_.cwiseProduct(factor_means_).colwise().sum().transpose() - information.diagonal().head(k_)) /
            2;
    const double peak = chances.maxCoeff();
    chances = (chances.array() - peak).exp();
    const double total = chances.sum();
    chances /= total;

    auto weighted = z_squared.bottomLeftCorner(q_, k_);
    weighted = factor_means_ * chances.asDiagonal();
    z.tail(q_) = weighted.rowwise().sum();
    z_squared.topLeftCorner(k_, k_) = chances.asDiagonal();
    z_squared.topRightCorner(k_, q_) = weighted.transpose();
    z_squared.bottomRightCorner(q_, q_) = covariance_ + weighted.lazyProduct(factor_means_.transpose());
    return peak + std::log(total) - half_log_determinant_;
  }

  VectorXd z;
  MatrixXd z_squared;

 private:
  // Rows with the same columns share this.
  void prepare(const MatrixXd& information) {
    information_ = information;
    const Eigen::LLT<MatrixXd> root(information.bottomRightCorner(q_, q_) + MatrixXd::Identity(q_, q_));
    covariance_ = root.solve(MatrixXd::Identity(q_, q_));
    half_log_determinant_ = root.matrixLLT().diagonal().array().log().sum();
  }

  VectorXd log_shares_;
  Index k_;
  Index q_;
  MatrixXd information_ = MatrixXd::Constant(k_ + q_, k_ + q_, kNaN);
  MatrixXd covariance_, pulls_, factor_means_;
  double half_log_determinant_ = 0;
};

auto flat(const MatrixXd& matrix) { return Eigen::Map<const VectorXd>(matrix.data(), matrix.size()); }

}  // namespace

ProfileMixture::ProfileMixture(const CaseMatrix& cases, const MatrixXd& start, Index profiles,
                               std::optional<double> base_rate)
    : probabilities(start.topRows(profiles)), cases_(&cases), base_rate_(base_rate) {
  coefficients.setZero(std::ssize(cases.column_ids), start.rows());
  unique_variances.setZero(coefficients.rows());
  start_sums();
  for (Index r = 0; r < start.cols(); ++r) {
    tally(cases.row(r), start.col(r), start.col(r) * start.col(r).transpose());
  }
}

ProfileMixture::ProfileMixture(const CaseMatrix& cases, const ProfileMixture& start)
    : shares(start.shares),
      coefficients(start.coefficients),
      unique_variances(start.unique_variances),
      probabilities(shares.size(), std::ssize(cases.row_ids)),
      cases_(&cases),
      base_rate_(start.base_rate_) {
  start_sums();
  expect();
}

void ProfileMixture::start_sums() {
  const Index columns = coefficients.rows();
  const Index size = coefficients.cols();
  counts_ = squares_ = VectorXd::Zero(columns);
  cross_products_.setZero(columns + Index{kRowPadding}, size);
  moment_steps_.setZero(size * size, columns + 1);
  for (std::size_t r = 0; r < cases_->rows(); ++r) {
    poll_interrupt();
    cases_->row(r).for_each([this](Index column, double x) {
      ++counts_[column];
      squares_[column] += x * x;
    });
  }
}

void ProfileMixture::run(int cycles) {
  for (int cycle = 0; cycle < cycles && !converged; ++cycle) {
    const double before = log_likelihood;
    maximise();
    expect();
    converged = log_likelihood - before < kNegligibleGain * cases_->rows();
  }
}

void ProfileMixture::tally(const CaseRow& row, const VectorXd& z, const MatrixXd& z_squared) {
  poll_interrupt();
  for (Index k = 0; k < z.size(); ++k) add_scaled(row, z[k], cross_products_.col(k).data());
  for (const Run run : row.runs) {
    moment_steps_.col(run.column) += flat(z_squared);
    moment_steps_.col(run.column + run.length) -= flat(z_squared);
  }
}

// Regresses each column on z.
void ProfileMixture::maximise() {
  const Index size = coefficients.cols();
  MatrixXd moments = kRidge * MatrixXd::Identity(size, size);
  for (Index column = 0; column < coefficients.rows(); ++column) {
    poll_interrupt();
    moments.reshaped() += moment_steps_.col(column);
    const VectorXd products = cross_products_.row(column);
    const VectorXd fit = moments.llt().solve(products);
    coefficients.row(column) = fit;
    unique_variances[column] =
        std::max((squares_[column] - fit.dot(products)) / std::max(counts_[column], 1.0), kLeastVariance);
  }
  cross_products_.setZero();
  moment_steps_.setZero();

  shares = probabilities.rowwise().mean().cwiseMax(std::numeric_limits<double>::min());
  if (!base_rate_) return;
  shares[0] = 0;
  shares *= (1 - *base_rate_) / shares.sum();
  shares[0] = *base_rate_;
}

void ProfileMixture::expect() {
  const Index size = coefficients.cols();
  MatrixXd weighted = MatrixXd::Zero(cross_products_.rows(), size);
  MatrixXd information_before = MatrixXd::Zero(size * size, moment_steps_.cols());
  for (Index column = 0; column < coefficients.rows(); ++column) {
    weighted.row(column) = coefficients.row(column) / unique_variances[column];
    information_before.col(column + 1) =
        information_before.col(column) + flat(weighted.row(column).transpose() * coefficients.row(column));
  }
  const auto variances = unique_variances.array();
  log_likelihood =
      -(squares_.array() / variances + counts_.array() * (2 * std::numbers::pi * variances).log()).sum() / 2;

  Posterior posterior(shares, size);
  MatrixXd information(size, size);
  Eigen::Map<VectorXd> summed(information.data(), information.size());
  VectorXd score(size);
  for (Index r = 0; r < probabilities.cols(); ++r) {
    const CaseRow row = cases_->row(r);
    summed.setZero();
    for (const Run run : row.runs) {
      summed += information_before.col(run.column + run.length) - information_before.col(run.column);
    }
    for (Index k = 0; k < size; ++k) score[k] = dot(row, weighted.col(k).data());
    log_likelihood += posterior.update(information, score);
    probabilities.col(r) = posterior.z.head(shares.size());
    tally(row, posterior.z, posterior.z_squared);
  }
}

}  // namespace forensics
