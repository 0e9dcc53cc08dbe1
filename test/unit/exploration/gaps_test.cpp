// R has no k-means or mixture for data with gaps, so these are checked against their definitions.
#include <gtest/gtest.h>

#include <Eigen/Cholesky>
#include <numbers>

#include "core/exploration/exam_zrts.hpp"
#include "core/exploration/kmeans.hpp"
#include "core/exploration/profile_mixture.hpp"
#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

CaseMatrix centred_zrts(const ExamDesign& design) {
  const Exam exam = simulate(design).exam;
  CaseMatrix cases(exam.responses, ExamZrts(exam, {}).values());
  cases.centre_columns();
  return cases;
}

// NaN in the gaps.
Eigen::MatrixXd dense(const CaseMatrix& cases) {
  Eigen::MatrixXd matrix =
      Eigen::MatrixXd::Constant(std::ssize(cases.row_ids), std::ssize(cases.column_ids), kNaN);
  for (Eigen::Index r = 0; r < matrix.rows(); ++r) {
    cases.row(r).for_each([&](Eigen::Index column, double x) { matrix(r, column) = x; });
  }
  return matrix;
}

double within_squares(const CaseMatrix& cases, std::span<const std::uint32_t> cluster) {
  double total = 0;
  for (const double part : squared_distances(cases, cluster)) total += part;
  return total;
}

TEST(CaseMatrix, TransposesWithItsGaps) {
  const CaseMatrix cases = centred_zrts({.examinees = 70, .items = 45, .omit_rate = 0.2});
  const Eigen::ArrayXXd expected = dense(cases).transpose();
  const Eigen::ArrayXXd found = dense(cases.transposed());
  EXPECT_TRUE((expected == found || (expected.isNaN() && found.isNaN())).all());
  EXPECT_NEAR(expected.isNaN().count(), 0.2 * 70 * 45, 100);
}

TEST(CaseMatrix, KeepsChosenRowsWithTheirGaps) {
  const CaseMatrix cases = centred_zrts({.examinees = 70, .items = 45, .omit_rate = 0.2});
  const std::vector<std::uint32_t> chosen{69, 3, 20};
  const Eigen::ArrayXXd expected = dense(cases)(chosen, Eigen::all);
  const Eigen::ArrayXXd found = dense(cases.only_rows(chosen));
  EXPECT_TRUE((expected == found || (expected.isNaN() && found.isNaN())).all());
}

TEST(KMeans, NoSingleTransferLowersTheSumOfSquares) {
  for (const double omit_rate : {0.0, 0.05, 0.7}) {
    const CaseMatrix cases = centred_zrts({.examinees = 90, .items = 37, .omit_rate = omit_rate});
    for (const int k : {2, 5}) {
      const auto found = kmeans(cases, {.clusters = k, .restarts = 1});
      const double least = within_squares(cases, found);
      for (std::size_t move = 0; move < cases.rows() * k; ++move) {
        auto moved = found;
        moved[move / k] = move % k;
        EXPECT_GE(within_squares(cases, moved), least - 1e-4);
      }
    }
  }
}

double mixture_density(const ProfileMixture& fit, const Eigen::VectorXd& row) {
  std::vector<Eigen::Index> seen;
  for (Eigen::Index column = 0; column < row.size(); ++column) {
    if (!std::isnan(row[column])) seen.push_back(column);
  }
  const Eigen::MatrixXd own = fit.coefficients(seen, Eigen::all);
  const Eigen::MatrixXd loadings = own.rightCols(own.cols() - fit.shares.size());
  Eigen::MatrixXd covariance = loadings * loadings.transpose();
  covariance.diagonal() += fit.unique_variances(seen);
  const Eigen::LLT<Eigen::MatrixXd> root(covariance);
  double density = 0;
  for (Eigen::Index p = 0; p < fit.shares.size(); ++p) {
    const Eigen::VectorXd gap = row(seen) - own.col(p);
    density += fit.shares[p] * std::exp(-gap.dot(root.solve(gap)) / 2);
  }
  return density / root.matrixLLT().diagonal().prod() / std::pow(2 * std::numbers::pi, seen.size() / 2.0);
}

TEST(ProfileMixture, RaisesTheLikelihoodOfTheValuesThatAreThere) {
  const CaseMatrix cases = centred_zrts({.examinees = 300, .items = 20, .omit_rate = 0.15});
  const Eigen::MatrixXd data = dense(cases);
  for (const int factors : {0, 2}) {
    Eigen::MatrixXd start = Eigen::MatrixXd::Zero(3 + factors, data.rows());
    for (Eigen::Index r = 0; r < data.rows(); ++r) start(r % 3, r) = 1;
    start.bottomRows(factors) = (data.array().isNaN()).select(0, data).leftCols(factors).transpose();
    ProfileMixture fit(cases, start, 3, 0.1);
    for (int cycle = 0; cycle < 30; ++cycle) {
      const double before = fit.log_likelihood;
      fit.run(1);
      EXPECT_GE(fit.log_likelihood, before);
    }
    double expected = 0;
    for (const auto row : data.rowwise()) expected += std::log(mixture_density(fit, row));
    EXPECT_NEAR(fit.log_likelihood, expected, 1e-6);
    EXPECT_EQ(fit.shares[0], 0.1);
  }
}

}  // namespace
}  // namespace forensics
