#include "core/calibration/item_curve.hpp"

#include <Eigen/LU>

#include "core/calibration/curve_kernels.hpp"

namespace forensics {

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
  tabulate_curve({curve[kSlope], curve[kIntercept], guessing, quadrature.nodes()},
                 quadrature.log_probability(item, 0), quadrature.log_probability(item, 1));
}

void add_counts(const Curve& curve, double guessing, std::size_t item, const Quadrature& quadrature,
                CurveScore& score) {
  const auto [gradient, information] =
      differentiate_curve({curve[kSlope], curve[kIntercept], guessing, quadrature.nodes()},
                          quadrature.expected_count(item, 0), quadrature.expected_count(item, 1));
  score.gradient += Curve::Map(gradient.data());
  score.information += Eigen::Matrix3d::Map(information.data());
}

Curve scoring_step(const CurveScore& score) {
  const Curve step = score.information.inverse() * score.gradient;
  // A logistic curve is close to its expansion within about one logit.
  return step / std::max(1.0, step.cwiseAbs().maxCoeff());
}

}  // namespace forensics
