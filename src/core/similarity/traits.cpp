#include "core/similarity/traits.hpp"

#include <Eigen/Cholesky>
#include <utility>

#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"

namespace forensics {
namespace {

constexpr int kMostSteps = 25;
constexpr float kLongestStep = 1.5;
constexpr float kConverged = 0.03;  // Newton's next step would be about its square
// A faint prior keeps the lean finite for a sitting that agrees with the boost throughout.
constexpr float kLeanPrecision = 0.01;

// The log posterior's slope and curvature, at the position that the columns last predicted.
struct Curve : Derivatives {
  Curve(OptionColumns& columns, const Position& at, std::span<const float> weights = {})
      : Derivatives(columns.derivatives(weights)) {
    gradient -= prior_precision().cwiseProduct(at);
    information += prior_precision().asDiagonal();
  }

  static Position prior_precision() { return (Position() << Traits::Ones(), kLeanPrecision).finished(); }

  Position step() const {
    const Position full = information.llt().solve(gradient);
    return full / std::max(1.0F, full.cwiseAbs().maxCoeff() / kLongestStep);
  }
};

struct LeanCurve : Curve {
  LeanCurve(OptionColumns& columns, const Position& at)
      : Curve(predicted(columns, at), at),
        log_posterior(columns.log_likelihood() - prior_precision().dot(at.cwiseAbs2()) / 2) {}

  static OptionColumns& predicted(OptionColumns& columns, const Position& at) {
    columns.predict(at);
    return columns;
  }

  double log_posterior;
};

// The information on the lean that the traits leave, and the log determinant of the traits' own.
std::pair<double, double> split_information(const Curve& curve) {
  const auto& information = curve.information;
  const Eigen::LLT<Eigen::Matrix4f> traits(information.topLeftCorner<kTraits, kTraits>());
  const Traits shared = information.topRightCorner<kTraits, 1>();
  return {information(kTraits, kTraits) - shared.dot(traits.solve(shared)),
          2 * traits.matrixLLT().diagonal().array().log().sum()};
}

}  // namespace

Traits improve_traits(const FittedAnswers& fitted, std::size_t sitting, const Traits& traits,
                      std::span<const float> weights) {
  return traits +
         Curve(fitted.predict(sitting, traits), without_lean(traits), weights).step().head<kTraits>();
}

double answer_chances(const FittedAnswers& fitted, std::size_t sitting, const Traits& traits,
                      std::span<float> chances) {
  const OptionColumns& columns = fitted.predict(sitting, traits);
  std::copy_n(columns.chance.begin(), columns.items.size(), chances.begin());
  return columns.log_likelihood() - traits.squaredNorm() / 2;
}

double leaning(const FittedAnswers& fitted, std::size_t sitting, std::span<const float> boost) {
  OptionColumns& columns = fitted.scratch;
  columns.take(fitted.model, fitted.answers, sitting, boost);
  Position at = without_lean(fitted.traits[sitting]);
  const LeanCurve honest(columns, at);
  if (honest.information(kTraits, kTraits) < 2 * kLeanPrecision) return kNaN;

  LeanCurve best = honest;
  Position step = best.step();
  for (int count = 0; count < kMostSteps; ++count) {
    const LeanCurve next(columns, at + step);
    if (next.log_posterior < best.log_posterior) {
      step /= 2;
    } else {
      at += step;
      best = next;
      step = best.step();
    }
    if (step.dot(best.gradient) < 1e-3) break;
  }

  const double root = std::copysign(std::sqrt(2 * (best.log_posterior - honest.log_posterior)), at[kTraits]);
  if (root < 1) return root;  // the correction divides by it, and only the upper tail matters
  const auto [lean_information, log_determinant] = split_information(best);
  const double wald = at[kTraits] * std::sqrt(lean_information) *
                      std::exp((log_determinant - split_information(honest).second) / 2);
  // Chernoff's bound always holds, and takes over where the lean runs off to infinity.
  return std::max(normal_score_of_log_tail(-root * root / 2), root + std::log(wald / root) / root);
}

void FittedAnswers::refit_traits(std::uint32_t sitting) {
  poll_interrupt();
  Traits& own = traits[sitting];
  for (int step = 0; step < kMostSteps; ++step) {
    const Traits last = std::exchange(own, improve_traits(*this, sitting, own));
    if ((own - last).cwiseAbs().maxCoeff() < kConverged) break;
  }
}

void FittedAnswers::refit(std::span<const std::uint32_t> sittings) {
  scratch = {};
  if (chance.empty()) chance = long_vector<float>(answers.responses().size());
  log_posterior.resize(answers.sitting_count());
  for (const std::uint32_t sitting : sittings) {
    refit_traits(sitting);
    log_posterior[sitting] = answer_chances(*this, sitting, traits[sitting],
                                            std::span(chance).subspan(answers.responses().begin(sitting)));
  }
}

}  // namespace forensics
