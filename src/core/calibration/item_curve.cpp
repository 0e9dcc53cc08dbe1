#include "core/calibration/item_curve.hpp"

#include <Eigen/LU>

#include "core/common/distributions.hpp"

namespace forensics {
namespace {

// Kept off 0 and 1, so that logarithms and ratios stay finite.
double knows(const Curve& curve, double ability) {
  return logistic(std::clamp(curve[kSlope] * ability + curve[kIntercept], -30.0, 30.0));
}

}  // namespace

CurvePrior CurvePrior::initial() { return normal(Curve(1, 0, kGuessingLogit), Curve(1, 3, kGuessingSd)); }

// Slopes vary by about half their mean in real banks, and a normal prior lets a miskeyed item's go negative.
// The floors are for samples too small to show any slope or spread.
CurvePrior CurvePrior::after_rasch(double slope, const Eigen::ArrayXd& intercepts) {
  const double centre = std::max(std::abs(slope), 0.4);
  const double spread = std::sqrt((intercepts - intercepts.mean()).square().mean());
  return normal(Curve(centre, intercepts.mean(), kGuessingLogit),
                Curve(centre / 2, std::max(spread, 1.5), kGuessingSd));
}

void tabulate(const Curve& curve, double guessing, std::size_t item, Quadrature& quadrature) {
  double* wrong = quadrature.log_probability(item, 0);
  double* right = quadrature.log_probability(item, 1);
  for (std::size_t node = 0; node < quadrature.nodes().size(); ++node) {
    const double known = knows(curve, quadrature.nodes()[node]);
    wrong[node] = std::log((1 - guessing) * (1 - known));
    right[node] = std::log(guessing + (1 - guessing) * known);
  }
}

void add_counts(const Curve& curve, double guessing, std::size_t item, const Quadrature& quadrature,
                CurveScore& score) {
  const double* wrong = quadrature.expected_count(item, 0);
  const double* right = quadrature.expected_count(item, 1);
  for (std::size_t node = 0; node < quadrature.nodes().size(); ++node) {
    const double count = wrong[node] + right[node];
    if (count == 0) continue;
    const double ability = quadrature.nodes()[node];
    const double known = knows(curve, ability);
    const double p = guessing + (1 - guessing) * known;
    const Curve direction(known * ability, known, guessing);  // the gradient of p, over 1 - p
    score.gradient += (right[node] / p - count) * direction;
    score.information += count * (1 - p) / p * direction * direction.transpose();
  }
}

Curve scoring_step(const CurveScore& score) {
  const Curve step = score.information.inverse() * score.gradient;
  // A logistic curve is close to its expansion within about one logit.
  return step / std::max(1.0, step.cwiseAbs().maxCoeff());
}

}  // namespace forensics
