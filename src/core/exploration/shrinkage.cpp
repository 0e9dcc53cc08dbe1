#include "core/exploration/shrinkage.hpp"

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// An infinite variance marks one that the data could not give.
struct Noisy {
  double value = 0;
  double variance = kInfinity;
};

Noisy weighted_mean(std::span<const Noisy> estimates, double added_variance) {
  double weights = 0;
  double sum = 0;
  for (const auto [value, variance] : estimates) {
    weights += 1 / (variance + added_variance);
    sum += value / (variance + added_variance);
  }
  return weights > 0 ? Noisy{sum / weights, 1 / weights} : Noisy{0, 0};
}

// DerSimonian & Laird's moment estimate of the variance of the true values.
double true_variance(std::span<const Noisy> estimates) {
  const Noisy mean = weighted_mean(estimates, 0);
  double known = 0;
  double scatter = 0;
  double scale = 0;
  for (const auto [value, variance] : estimates) {
    known += std::isfinite(variance);
    scatter += std::pow(value - mean.value, 2) / variance;
    scale += (1 - mean.variance / variance) / variance;
  }
  return known > 1 ? std::max(scatter - (known - 1), 0.0) / scale : 0;
}

// Replaces each estimate with its posterior, under a normal prior fitted to them all.
void pool(std::span<Noisy> estimates) {
  poll_interrupt();
  const double between = true_variance(estimates);
  const Noisy mean = weighted_mean(estimates, between);
  for (Noisy& estimate : estimates) {
    const double pull = 1 - between / (between + estimate.variance);
    estimate = {std::lerp(estimate.value, mean.value, pull), pull * (between + pull * mean.variance)};
  }
}

// The log of a sample variance, less its bias.
Noisy log_variance(const ReferenceCell& cell, double origin) {
  if (!(cell.spread > 0)) return {};
  const double freedom = cell.count - 1;
  const double bias = -1 / freedom - 1 / (3 * freedom * freedom);
  return {2 * std::log(cell.spread) - bias - origin, 2 / freedom + 2 / (freedom * freedom)};
}

struct Posterior {
  Noisy centre{0, 0};
  double log_variance = 0;
};

// One cell of each item, each drawn towards its parent plus the offset that they have in common.
template <typename CellOf>
std::vector<Posterior> refine(std::vector<Posterior> parents, CellOf cell_of) {
  std::vector<Noisy> offsets(parents.size());
  for (std::size_t k = 0; k < parents.size(); ++k)
    offsets[k] = log_variance(cell_of(k), parents[k].log_variance);
  pool(offsets);
  for (std::size_t k = 0; k < parents.size(); ++k) {
    parents[k].log_variance += offsets[k].value;
    const ReferenceCell& cell = cell_of(k);
    const double variance = std::exp(parents[k].log_variance) / cell.count;
    offsets[k] = cell.count > 0 ? Noisy{cell.centre - parents[k].centre.value, variance} : Noisy{};
  }
  pool(offsets);
  for (std::size_t k = 0; k < parents.size(); ++k) {
    parents[k].centre.value += offsets[k].value;
    parents[k].centre.variance += offsets[k].variance;
  }
  return parents;
}

}  // namespace

void shrink_small_cells(std::span<const ReferenceCell> items, std::span<ReferenceCell> cells) {
  if (std::ranges::none_of(items, [](const ReferenceCell& item) { return item.spread > 0; })) return;
  const auto by_item = refine(std::vector<Posterior>(items.size()), [&](std::size_t k) { return items[k]; });
  const std::size_t strata = cells.size() / items.size();
  for (std::size_t stratum = 0; stratum < strata; ++stratum) {
    const auto cell_of = [&](std::size_t k) -> ReferenceCell& { return cells[k * strata + stratum]; };
    const auto shrunk = strata == 1 ? by_item : refine(by_item, cell_of);
    for (std::size_t k = 0; k < items.size(); ++k) {
      if (cell_of(k).count >= kFullCell) continue;
      cell_of(k).centre = shrunk[k].centre.value;
      cell_of(k).spread = std::sqrt(std::exp(shrunk[k].log_variance) + shrunk[k].centre.variance);
    }
  }
}

}  // namespace forensics
