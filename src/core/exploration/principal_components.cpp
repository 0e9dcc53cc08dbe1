#include "core/exploration/principal_components.hpp"

#include "core/common/interrupt.hpp"
#include "core/exploration/eigenpairs.hpp"
#include "core/exploration/row_kernels.hpp"

namespace forensics {

std::vector<std::vector<double>> principal_components(const CaseMatrix& cases, std::size_t count) {
  constexpr double kTolerance = 1e-6;  // the data's own precision
  const auto columns = static_cast<Eigen::Index>(cases.columns());
  Eigen::VectorXd axis = Eigen::VectorXd::Zero(columns + Eigen::Index{kRowPadding});

  const auto times_scatter = [&](const Eigen::VectorXd& vector) -> Eigen::VectorXd {
    axis.head(columns) = vector;
    Eigen::VectorXd product = Eigen::VectorXd::Zero(axis.size());
    for (std::size_t r = 0; r < cases.rows(); ++r) {
      poll_interrupt();
      add_scaled(cases.row(r), dot(cases.row(r), axis.data()), product.data());
    }
    return product.head(columns);
  };
  const Eigenpairs pairs = leading_eigenpairs(
      times_scatter, columns, std::min(columns, static_cast<Eigen::Index>(count)), kTolerance);

  std::vector coordinates(count, std::vector<double>(cases.rows()));
  for (Eigen::Index k = 0; k < pairs.values.size(); ++k) {
    poll_interrupt();
    axis.head(columns) = pairs.vectors.col(k);
    for (std::size_t r = 0; r < cases.rows(); ++r) coordinates[k][r] = dot(cases.row(r), axis.data());
  }
  return coordinates;
}

}  // namespace forensics
