#include "core/calibration/fixed_point.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr Eigen::Index kMemory = 8;
// Where the data hardly determine the parameters, EM crawls along a ridge. It has arrived once the whole
// history has been renewed for less than this gain in log-likelihood: a millionth, up to the 1 that two idle
// parameters gain by chance.
double negligible_gain(double objective) { return std::clamp(1e-6 * std::abs(objective), 0.01, 1.0); }

// The last few cycles, from which the next point is extrapolated.
class History {
 public:
  explicit History(Eigen::Index size) : step_changes_(size, kMemory), result_changes_(size, kMemory) {}

  void add(const Eigen::VectorXd& start, const Eigen::VectorXd& result) {
    if (count_ > 0) {
      step_changes_.col((count_ - 1) % kMemory) = result - start - step_;
      result_changes_.col((count_ - 1) % kMemory) = result - result_;
    }
    step_ = result - start;
    result_ = result;
    ++count_;
  }

  bool extrapolates() const { return count_ > 1; }
  void forget() { count_ = 0; }
  const Eigen::VectorXd& last_result() const { return result_; }

  // The mixture of past results whose steps come closest to cancelling.
  Eigen::VectorXd next() const {
    if (!extrapolates()) return result_;
    const Eigen::Index used = std::min(count_ - 1, kMemory);
    const auto changes = step_changes_.leftCols(used);
    Eigen::MatrixXd gram = changes.transpose().lazyProduct(changes);
    gram.diagonal() *= 1 + 1e-8;  // successive steps are nearly collinear
    const Eigen::VectorXd weights = gram.ldlt().solve(changes.transpose().lazyProduct(step_));
    return result_ - result_changes_.leftCols(used).lazyProduct(weights);
  }

 private:
  Eigen::MatrixXd step_changes_;
  Eigen::MatrixXd result_changes_;
  Eigen::VectorXd step_;
  Eigen::VectorXd result_;
  Eigen::Index count_ = 0;
};

}  // namespace

Convergence find_fixed_point(std::vector<double>& parameters,
                             const std::function<Cycle(std::vector<double>&)>& cycle, Effort effort) {
  Eigen::Map<Eigen::VectorXd> point(parameters.data(), static_cast<Eigen::Index>(parameters.size()));
  History history(point.size());
  double objective = -kInfinity;
  double checkpoint = -kInfinity;
  int checkpoint_cycle = 0;
  for (int count = 1; count <= effort.max_cycles; ++count) {
    poll_interrupt();
    const Eigen::VectorXd start = point;
    const Cycle outcome = cycle(parameters);
    // The slack is the quadrature's own error.
    const bool holds = outcome.objective >= objective - 1e-8 * std::abs(objective) && point.allFinite();
    if (history.extrapolates() && !holds) {
      point = history.last_result();
      history.forget();
      continue;
    }
    if (outcome.movement < effort.tolerance) return {count, true};
    objective = outcome.objective;
    if (objective > checkpoint + negligible_gain(objective)) {
      checkpoint = objective;
      checkpoint_cycle = count;
    }
    if (count - checkpoint_cycle >= kMemory) return {count, true};
    history.add(start, point);
    point = history.next();
  }
  point = history.last_result();
  return {effort.max_cycles, false};
}

}  // namespace forensics
