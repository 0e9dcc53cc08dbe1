#include "core/leaks/search.hpp"

#include <Eigen/Eigenvalues>
#include <numeric>

#include "core/common/interrupt.hpp"
#include "core/common/log_product.hpp"
#include "core/common/random.hpp"
#include "core/leaks/two_way_mixture.hpp"

namespace forensics {
namespace {

constexpr int kDirections = 6;

inline float ratio_of(const Responses& responses, const Residuals& residuals, std::size_t r, Effect effect) {
  if (std::isnan(residuals.p[r])) return 1;
  return std::min(likelihood_ratio(effect, responses.score[r] == 1, residuals.p[r], residuals.z[r], 1),
                  kLargestRatio);
}

// The leading right singular vectors of the item-centred log ratios, by subspace iteration.
Eigen::MatrixXf leading_directions(const Responses& responses, const Eigen::ArrayXf& centred) {
  constexpr int kWidth = 8;
  constexpr int kRounds = 10;
  using Basis = Eigen::Matrix<float, kWidth, Eigen::Dynamic>;
  Random random(1);
  Basis basis = Basis::NullaryExpr(kWidth, static_cast<Eigen::Index>(responses.item_count),
                                   [&] { return static_cast<float>(random.normal()); });
  for (int round = 0; round < kRounds; ++round) {
    poll_interrupt();
    Basis next = Basis::Zero(kWidth, basis.cols());
    for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
      Eigen::Matrix<float, kWidth, 1> score = Eigen::Matrix<float, kWidth, 1>::Zero();
      for (auto r = responses.begin(s); r < responses.end(s); ++r)
        score += centred[r] * basis.col(responses.item[r]);
      for (auto r = responses.begin(s); r < responses.end(s); ++r)
        next.col(responses.item[r]) += centred[r] * score;
    }
    const Eigen::SelfAdjointEigenSolver<Eigen::Matrix<float, kWidth, kWidth>> axes(next * next.transpose());
    basis = axes.eigenvalues().cwiseMax(1e-12F).cwiseSqrt().cwiseInverse().asDiagonal() *
            (axes.eigenvectors().transpose() * next);
  }
  return basis.bottomRows(kDirections);
}

// For each start, a score for every item: the singular vectors with both signs, how the monitored
// sittings differ from the reference, nothing at all, and the profiles of the two oddest sittings.
Eigen::MatrixXf start_scores(const Responses& responses, const std::vector<float>& ratios,
                             const Mask& is_reference) {
  const auto items = static_cast<Eigen::Index>(responses.item_count);
  Eigen::ArrayXf values = Eigen::ArrayXf::Map(ratios.data(), static_cast<Eigen::Index>(ratios.size())).log();
  Eigen::ArrayXXf totals = Eigen::ArrayXXf::Zero(items, 2);
  Eigen::ArrayXXf counts = Eigen::ArrayXXf::Constant(items, 2, 1e-6F);
  Eigen::ArrayXf squares = Eigen::ArrayXf::Constant(items, 1e-6F);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (!responses.answered(r)) continue;
      totals(responses.item[r], is_reference[s]) += values[r];
      counts(responses.item[r], is_reference[s]) += 1;
      squares[responses.item[r]] += values[r] * values[r];
    }
  }
  const Eigen::ArrayXf mean = totals.rowwise().sum() / counts.rowwise().sum();
  // Equal weight for every item, or the most used ones would make directions of their own.
  const Eigen::ArrayXf norm = (squares - counts.rowwise().sum() * mean.square()).max(1).sqrt();
  Eigen::ArrayXf oddness = Eigen::ArrayXf::Zero(static_cast<Eigen::Index>(responses.sitting_count()));
  for (Eigen::Index s = 0; s < oddness.size(); ++s) {
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      const std::uint32_t j = responses.item[r];
      oddness[s] += std::max(values[r] - 1, 0.0F);
      values[r] = responses.answered(r) ? (values[r] - mean[j]) / norm[j] : 0;
    }
  }

  Eigen::MatrixXf scores = Eigen::MatrixXf::Zero(kStarts, items);
  scores.topRows(kDirections) = leading_directions(responses, values);
  scores.middleRows(kDirections, kDirections) = -scores.topRows(kDirections);
  scores.row(2 * kDirections) = (totals.col(0) - counts.col(0) * mean) / norm;
  for (int start = 2 * kDirections + 2; start < kStarts; ++start) {
    Eigen::Index oddest = 0;
    oddness.maxCoeff(&oddest);
    oddness[oddest] = -1;
    for (auto r = responses.begin(oddest); r < responses.end(oddest); ++r) {
      scores(start, responses.item[r]) = values[r] * norm[responses.item[r]];
    }
  }
  return scores;
}

}  // namespace

std::vector<float> response_ratios(const Responses& responses, const Residuals& residuals, Effect effect) {
  std::vector<float> ratios(responses.size());
  for (std::size_t r = 0; r < ratios.size(); ++r) ratios[r] = ratio_of(responses, residuals, r, effect);
  return ratios;
}

std::vector<float> suspicion(const Responses& responses, const Residuals& residuals) {
  std::vector<float> log_ratios(responses.sitting_count());
  for (std::size_t s = 0; s < log_ratios.size(); ++s) {
    poll_interrupt(s);
    LogProduct ratio;
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      ratio.multiply(1 + kUsualListShare * (ratio_of(responses, residuals, r, kQuickUse) - 1));
    }
    log_ratios[s] = static_cast<float>(ratio.log());
  }
  return log_ratios;
}

std::vector<Proposal> propose_blocks(const Responses& responses, const std::vector<float>& ratios,
                                     const Mask& is_reference) {
  std::vector<Proposal> proposals =
      fit_two_way_mixture(responses, ratios, start_scores(responses, ratios, is_reference));
  std::erase_if(proposals, [](const Proposal& proposal) { return !(proposal.promise > 0); });
  std::ranges::stable_sort(proposals, std::greater(), &Proposal::promise);
  return proposals;
}

std::vector<Proposal> propose_majorities(const Responses& responses, const Residuals& residuals) {
  // The reciprocal ratios, scaled to a mean of 1 on each item so that they are likelihood ratios again.
  std::vector<float> ratios = response_ratios(responses, residuals, kQuickUse);
  std::vector<double> totals(responses.item_count);
  std::vector<double> counts(responses.item_count);
  for (std::size_t r = 0; r < ratios.size(); ++r) {
    if (std::isnan(residuals.p[r])) continue;
    totals[responses.item[r]] += ratios[r] = 1 / ratios[r];
    counts[responses.item[r]] += 1;
  }
  for (std::size_t r = 0; r < ratios.size(); ++r) {
    if (!std::isnan(residuals.p[r]))
      ratios[r] *= static_cast<float>(counts[responses.item[r]] / totals[responses.item[r]]);
  }
  std::vector<Proposal> proposals = propose_blocks(responses, ratios, Mask(responses.sitting_count()));
  for (Proposal& proposal : proposals) {
    for (float& use : proposal.use) use = 1 - use;
  }
  return proposals;
}

double naming_cost(std::size_t listed, std::size_t item_count) {
  const auto m = static_cast<double>(item_count);
  const auto k = static_cast<double>(listed);
  return log_gamma(m + 2) - log_gamma(k + 1) - log_gamma(m - k + 1);
}

}  // namespace forensics
