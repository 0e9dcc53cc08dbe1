// One item's response curve in the form that estimation uses, with its priors and its part of the M-step.
#pragma once

#include <Eigen/Core>

#include "core/calibration/quadrature.hpp"

namespace forensics {

// P(correct) = c + (1 - c) logistic(slope z + intercept), for a standard normal z. Guessing is logit c.
using Curve = Eigen::Vector3d;
inline constexpr int kSlope = 0;
inline constexpr int kIntercept = 1;
inline constexpr int kGuessing = 2;

// With four or five options, c is near 0.2, and between 0.08 and 0.4.
inline constexpr double kGuessingLogit = -1.4;
inline constexpr double kGuessingSd = 0.5;

// Independent normal priors. A precision of 0 means none.
struct CurvePrior {
  Curve mean = Curve::Zero();
  Curve precision = Curve::Zero();

  static CurvePrior normal(const Curve& mean, const Curve& sd) {
    return {mean, sd.cwiseAbs2().cwiseInverse()};
  }
  // Before anything is known of the exam.
  static CurvePrior initial();
  // Centred on a Rasch fit's common slope and its intercepts.
  static CurvePrior after_rasch(double slope, const Eigen::ArrayXd& intercepts);
  // Stands for no prior, yet keeps the estimates of a perfectly separated item finite.
  CurvePrior vague() const { return normal(mean, Curve::Constant(50)); }

  double log_density(const Curve& curve) const { return -precision.dot((curve - mean).cwiseAbs2()) / 2; }
};

// The derivatives of an expected complete-data log posterior.
struct CurveScore {
  CurveScore(const Curve& curve, const CurvePrior& prior)
      : gradient(prior.precision.cwiseProduct(prior.mean - curve)),
        information(prior.precision.asDiagonal()) {}

  // Makes a scoring step leave this parameter where it is.
  void hold(int parameter) {
    gradient[parameter] = 0;
    information.row(parameter).setZero();
    information.col(parameter).setZero();
    information(parameter, parameter) = 1;
  }

  Curve gradient;
  Eigen::Matrix3d information;
};

// Writes the item's log probabilities into the quadrature.
void tabulate(const Curve& curve, double guessing, std::size_t item, Quadrature& quadrature);

// Adds what the item's expected counts say.
void add_counts(const Curve& curve, double guessing, std::size_t item, const Quadrature& quadrature,
                CurveScore& score);

// A Fisher scoring step, shortened where the quadratic approximation cannot be trusted.
Curve scoring_step(const CurveScore& score);

}  // namespace forensics
