// The largest eigenvalues of a symmetric matrix, and their vectors, by Lanczos's method.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <vector>

namespace forensics {

struct Eigenpairs {
  Eigen::VectorXd values;   // the largest first
  Eigen::MatrixXd vectors;  // by column, each with a sum that is not negative
};

inline std::vector<double> to_vector(const Eigen::VectorXd& values) { return {values.begin(), values.end()}; }

using MatrixProduct = std::function<Eigen::VectorXd(const Eigen::VectorXd&)>;

// The matrix is known only by its product with a vector. `tolerance` bounds each pair's residual, as a share
// of the largest eigenvalue.
Eigenpairs leading_eigenpairs(const MatrixProduct& multiply, Eigen::Index size, Eigen::Index count,
                              double tolerance);

}  // namespace forensics
