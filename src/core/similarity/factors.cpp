#include "core/similarity/factors.hpp"

#include <Eigen/Eigenvalues>

#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

constexpr std::size_t kFewestSittings = 50;
constexpr int kIterations = 12;
// The largest eigenvalue of noise varies by a few percent from sample to sample.
constexpr float kMargin = 1.1;
// Added to an option's popularity before its residual is standardised, so that a few people who chose one
// very rare option cannot make a factor.
constexpr float kRarityFloor = 0.02;

// Iterating on four vectors costs no more than on one, and converges far sooner.
constexpr int kWidth = 4;
using Block = Eigen::Matrix<float, Eigen::Dynamic, kWidth, Eigen::RowMajor>;

// The residuals as a sparse matrix of sittings by options.
struct Residuals {
  std::vector<std::size_t> start{0};
  std::vector<std::uint32_t> option;
  std::vector<float> value;
};

Residuals residuals_of(const FittedAnswers& fitted, std::span<const std::uint32_t> sittings, bool shuffled) {
  const OptionModel& model = fitted.model;
  Random random(1);
  Residuals residuals;
  for (const std::uint32_t sitting : sittings) {
    poll_interrupt();
    const OptionColumns& columns = fitted.predict(sitting, fitted.traits[sitting]);
    const std::uint32_t begin = fitted.answers.responses().begin(sitting);
    fitted.answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
      const float sign = shuffled && random.chance(0.5) ? -1 : 1;
      for (std::uint32_t k = 0, option = model.first[item]; k < model.code_count(item); ++k, ++option) {
        residuals.option.push_back(option);
        residuals.value.push_back(sign * ((k == code ? 1 : 0) - columns.p[k][response - begin]) /
                                  std::sqrt(model.popularity[option] + kRarityFloor));
      }
    });
    residuals.start.push_back(residuals.value.size());
  }
  return residuals;
}

void orthonormalise(Block& block) {
  for (int column = 0; column < kWidth; ++column) {
    for (int earlier = 0; earlier < column; ++earlier) {
      block.col(column) -= block.col(earlier).dot(block.col(column)) * block.col(earlier);
    }
    block.col(column).normalize();
  }
}

// Scores on the first component, by subspace iteration. Their squared norm is its eigenvalue.
Eigen::VectorXf leading_scores(const Residuals& residuals, std::size_t option_count) {
  Random random(1);
  Block loadings = Block::NullaryExpr(static_cast<Eigen::Index>(option_count), kWidth,
                                      [&] { return static_cast<float>(random.normal()); });
  Block scores(residuals.start.size() - 1, kWidth);
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    poll_interrupt();
    orthonormalise(loadings);
    Block next = Block::Zero(loadings.rows(), kWidth);
    for (Eigen::Index row = 0; row < scores.rows(); ++row) {
      Eigen::Matrix<float, 1, kWidth> score = Eigen::Vector4f::Zero();
      for (std::size_t at = residuals.start[row]; at < residuals.start[row + 1]; ++at) {
        score += residuals.value[at] * loadings.row(residuals.option[at]);
      }
      for (std::size_t at = residuals.start[row]; at < residuals.start[row + 1]; ++at) {
        next.row(residuals.option[at]) += residuals.value[at] * score;
      }
      scores.row(row) = score;
    }
    loadings = next;
  }
  const Eigen::SelfAdjointEigenSolver<Eigen::Matrix4f> within(scores.transpose().lazyProduct(scores));
  return scores.lazyProduct(within.eigenvectors().rightCols<1>());
}

}  // namespace

std::vector<float> find_factor(const FittedAnswers& fitted, std::span<const std::uint32_t> sittings) {
  if (sittings.size() < kFewestSittings) return {};
  const auto scores_of = [&](bool shuffled) {
    return leading_scores(residuals_of(fitted, sittings, shuffled), fitted.model.option_count());
  };
  const float noise = scores_of(true).squaredNorm();
  Eigen::VectorXf scores = scores_of(false);
  if (!(scores.squaredNorm() > kMargin * noise)) return {};
  scores *= std::sqrt(sittings.size() / scores.squaredNorm());
  return {scores.begin(), scores.end()};
}

}  // namespace forensics
