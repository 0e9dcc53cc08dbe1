// The EM algorithm for latent profiles. A row is x = B z + e, where z joins the indicators of its profile
// to its standard normal factor scores, and e is independent across columns.
#pragma once

#include <Eigen/Core>
#include <optional>

#include "core/common/distributions.hpp"
#include "core/exploration/case_matrix.hpp"

namespace forensics {

class ProfileMixture {
 public:
  // `start` holds a first guess at z for each row, as a column. The cases' columns must be centred.
  ProfileMixture(const CaseMatrix& cases, const Eigen::MatrixXd& start, Eigen::Index profiles,
                 std::optional<double> base_rate);

  // Goes on from a fit to other rows of the same columns.
  ProfileMixture(const CaseMatrix& cases, const ProfileMixture& start);

  void run(int cycles);

  Eigen::VectorXd shares;
  Eigen::MatrixXd coefficients;  // B: the profiles' means, then the loadings
  Eigen::VectorXd unique_variances;
  Eigen::MatrixXd probabilities;  // profiles by rows
  double log_likelihood = -kInfinity;
  bool converged = false;

 private:
  void start_sums();
  void tally(const CaseRow& row, const Eigen::VectorXd& z, const Eigen::MatrixXd& z_squared);
  void maximise();
  void expect();

  const CaseMatrix* cases_;
  std::optional<double> base_rate_;
  Eigen::VectorXd counts_;   // by column
  Eigen::VectorXd squares_;  // by column
  // Sums over the rows that have each column: of x z, and of z z' as steps from the column before.
  Eigen::MatrixXd cross_products_;
  Eigen::MatrixXd moment_steps_;
};

}  // namespace forensics
