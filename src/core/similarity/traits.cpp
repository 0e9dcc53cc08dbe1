#include "core/similarity/traits.hpp"

#include <Eigen/Cholesky>
#include <utility>

#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/log_product.hpp"

namespace forensics {
namespace {

constexpr int kMostSteps = 25;
constexpr float kLongestStep = 1.5;
constexpr float kConverged = 0.03;  // Newton's next step would be about its square
// A faint prior keeps the lean finite for a sitting that agrees with the boost throughout.
constexpr float kLeanPrecision = 0.01;

// The log posterior's slope and curvature in the traits and, if there is a fifth dimension, in the lean.
template <int kSize>
struct Curve {
  using Vector = Eigen::Matrix<float, kSize, 1>;
  using Matrix = Eigen::Matrix<float, kSize, kSize>;
  static constexpr bool kLeans = kSize > kTraits;

  Curve(const OptionModel& model, const Answers& answers, std::size_t sitting, const Vector& at,
        std::span<const float> weights, const float* boost) {
    Vector precision = Vector::Ones();
    if constexpr (kLeans) precision[kTraits] = kLeanPrecision;
    gradient = -precision.cwiseProduct(at);
    information = precision.asDiagonal();
    LogProduct likelihood;

    const Traits traits = at.template head<kTraits>();
    const std::uint32_t begin = answers.responses().begin(sitting);
    answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
      const float weight = weights.empty() ? 1 : weights[response - begin];
      const CodeProbabilities p = model.probabilities(item, traits, boost, at[kSize - 1]);
      const std::size_t right = model.first[item];
      const auto slopes = [&](std::size_t k) {
        Vector all;
        all.template head<kTraits>() = model.slopes[right + k];
        if constexpr (kLeans) all[kTraits] = boost[right + k] - boost[right];
        return all;
      };
      Vector mean = Vector::Zero();
      for (std::size_t k = 1; k < model.code_count(item); ++k) {
        const Vector own = slopes(k);
        mean += p[k] * own;
        information.noalias() += (weight * p[k] * own) * own.transpose();
      }
      information.noalias() -= (weight * mean) * mean.transpose();
      gradient += weight * (slopes(code) - mean);
      if constexpr (kLeans) likelihood.multiply(p[code]);
    });
    log_posterior = likelihood.log() - precision.dot(at.cwiseAbs2()) / 2;
  }

  Vector step() const {
    const Vector full = information.ldlt().solve(gradient);
    return full / std::max(1.0F, full.cwiseAbs().maxCoeff() / kLongestStep);
  }

  Vector gradient;
  Matrix information;
  double log_posterior;  // only with a lean
};

using LeanCurve = Curve<kTraits + 1>;

// The information on the lean that the traits leave, and the log determinant of the traits' own.
std::pair<double, double> split_information(const LeanCurve::Matrix& information) {
  const Eigen::LLT<Eigen::Matrix4f> traits(information.topLeftCorner<kTraits, kTraits>());
  const Traits shared = information.topRightCorner<kTraits, 1>();
  return {information(kTraits, kTraits) - shared.dot(traits.solve(shared)),
          2 * traits.matrixLLT().diagonal().array().log().sum()};
}

}  // namespace

Traits improve_traits(const OptionModel& model, const Answers& answers, std::size_t sitting,
                      const Traits& traits, std::span<const float> weights) {
  return traits + Curve<kTraits>(model, answers, sitting, traits, weights, nullptr).step();
}

Traits fit_traits(const OptionModel& model, const Answers& answers, std::size_t sitting, Traits start) {
  for (int step = 0; step < kMostSteps; ++step) {
    const Traits last = std::exchange(start, improve_traits(model, answers, sitting, start));
    if ((start - last).cwiseAbs().maxCoeff() < kConverged) break;
  }
  return start;
}

double answer_chances(const OptionModel& model, const Answers& answers, std::size_t sitting,
                      const Traits& traits, std::span<float> chances) {
  LogProduct likelihood;
  const std::uint32_t begin = answers.responses().begin(sitting);
  answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
    chances[response - begin] = model.probabilities(item, traits)[code];
    likelihood.multiply(chances[response - begin]);
  });
  return likelihood.log() - traits.squaredNorm() / 2;
}

double leaning(const OptionModel& model, const Answers& answers, std::size_t sitting, const Traits& traits,
               std::span<const float> boost) {
  LeanCurve::Vector at;
  at << traits, 0;
  const LeanCurve honest(model, answers, sitting, at, {}, boost.data());
  if (honest.information(kTraits, kTraits) < 2 * kLeanPrecision) return kNaN;

  LeanCurve best = honest;
  LeanCurve::Vector step = best.step();
  for (int count = 0; count < kMostSteps; ++count) {
    const LeanCurve next(model, answers, sitting, at + step, {}, boost.data());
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
  const auto [lean_information, log_determinant] = split_information(best.information);
  const double wald = at[kTraits] * std::sqrt(lean_information) *
                      std::exp((log_determinant - split_information(honest.information).second) / 2);
  // Chernoff's bound always holds, and takes over where the lean runs off to infinity.
  return std::max(normal_score_of_log_tail(-root * root / 2), root + std::log(wald / root) / root);
}

void FittedAnswers::refit(std::span<const std::uint32_t> sittings) {
  chance.resize(answers.responses().size());
  log_posterior.resize(answers.sitting_count());
  for (const std::uint32_t sitting : sittings) {
    poll_interrupt();
    traits[sitting] = fit_traits(model, answers, sitting, traits[sitting]);
    log_posterior[sitting] = answer_chances(model, answers, sitting, traits[sitting],
                                            std::span(chance).subspan(answers.responses().begin(sitting)));
  }
}

}  // namespace forensics
