#include "core/calibration/quadrature.hpp"

#include <algorithm>
#include <new>
#include <unordered_map>

#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/calibration/quadrature.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kBlock = Quadrature::kBlock;
constexpr hn::CappedTag<double, kBlock> kLanes;
using Rows = std::span<const std::size_t>;

// Fills one block of the log posterior, and returns its largest value.
double sum_block(Rows rows, const double* table, const double* log_prior, std::size_t first, double* out) {
  auto largest = hn::Set(kLanes, -kInfinity);
  for (std::size_t node = first; node < first + kBlock; node += hn::Lanes(kLanes)) {
    const double* column = table + node;
    // Four sums, so that no addition waits for the one before.
    auto sum0 = hn::LoadU(kLanes, log_prior + node);
    auto sum1 = hn::Zero(kLanes);
    auto sum2 = sum1;
    auto sum3 = sum1;
    std::size_t k = 0;
    for (; k + 4 <= rows.size(); k += 4) {
      sum0 = hn::Add(sum0, hn::Load(kLanes, column + rows[k]));
      sum1 = hn::Add(sum1, hn::Load(kLanes, column + rows[k + 1]));
      sum2 = hn::Add(sum2, hn::Load(kLanes, column + rows[k + 2]));
      sum3 = hn::Add(sum3, hn::Load(kLanes, column + rows[k + 3]));
    }
    for (; k < rows.size(); ++k) sum0 = hn::Add(sum0, hn::Load(kLanes, column + rows[k]));
    const auto sum = hn::Add(hn::Add(sum0, sum1), hn::Add(sum2, sum3));
    hn::StoreU(sum, kLanes, out + node);
    largest = hn::Max(largest, sum);
  }
  return hn::GetLane(hn::MaxOfLanes(kLanes, largest));
}

}  // namespace

// Adds the posterior of `weight` like sittings to their rows' counts and the population's, and returns their
// log marginal likelihood. The search for the posterior's mass starts at `mode`, which is updated.
double add_posterior(Rows rows, double weight, const double* table, std::span<const double> log_prior,
                     std::uint16_t& mode, double* posterior, double* counts, double* population) {
  constexpr double kNegligible = 14;  // a density under a millionth of the peak
  std::size_t first = mode / kBlock * kBlock;
  std::size_t end = first + kBlock;
  double peak = sum_block(rows, table, log_prior.data(), first, posterior);
  for (; end < log_prior.size() && posterior[end - 1] > peak - kNegligible; end += kBlock)
    peak = std::max(peak, sum_block(rows, table, log_prior.data(), end, posterior));
  for (; first > 0 && posterior[first] > peak - kNegligible; first -= kBlock)
    peak = std::max(peak, sum_block(rows, table, log_prior.data(), first - kBlock, posterior));
  mode = static_cast<std::uint16_t>(std::max_element(posterior + first, posterior + end) - posterior);

  auto sum = hn::Zero(kLanes);
  for (std::size_t node = first; node < end; node += hn::Lanes(kLanes)) {
    const auto density = hn::Exp(kLanes, hn::Sub(hn::LoadU(kLanes, posterior + node), hn::Set(kLanes, peak)));
    hn::StoreU(density, kLanes, posterior + node);
    sum = hn::Add(sum, density);
  }
  const double total = hn::GetLane(hn::SumOfLanes(kLanes, sum));

  for (std::size_t node = first; node < end; node += hn::Lanes(kLanes)) {
    const auto mass = hn::Mul(hn::LoadU(kLanes, posterior + node), hn::Set(kLanes, weight / total));
    hn::StoreU(hn::Add(mass, hn::LoadU(kLanes, population + node)), kLanes, population + node);
    double* column = counts + node;
    for (const std::size_t row : rows)
      hn::Store(hn::Add(mass, hn::Load(kLanes, column + row)), kLanes, column + row);
  }
  return weight * (peak + std::log(total));
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(add_posterior);

// The trapezoid rule's relative error on a normal density is 2 exp(-2 pi^2 sd^2 / spacing^2). The floor
// bounds memory, and is reached only by a test of some 15,000 items.
double node_spacing(double precision) { return std::clamp(1.2 / std::sqrt(precision), 0.02, 0.5); }

Quadrature::Quadrature(const Responses& responses, std::span<const std::uint32_t> sittings, double spacing)
    : responses_(responses) {
  constexpr double kRange = 6;  // two sittings in a billion lie outside
  const auto count = kBlock * static_cast<std::size_t>(std::ceil((2 * kRange / spacing + 1) / kBlock));
  constexpr std::size_t kMostCells = std::size_t{1} << 25;  // a gigabyte of tables
  if (responses.item_count * count > kMostCells) {
    throw Error(ErrorKind::kLimitExceeded, "too many items to calibrate",
                concat("There are ", responses.item_count, ", and the limit at this test length is ",
                       kMostCells / count, "."),
                "Check that the item column names items, or register separate pools as separate exams.");
  }
  double log_total = -kInfinity;
  for (std::size_t node = 0; node < count; ++node) {
    nodes_.push_back((node - (count - 1) / 2.0) * spacing);
    log_prior_.push_back(-nodes_.back() * nodes_.back() / 2);
    log_total = log_add(log_total, log_prior_.back());
  }
  for (double& weight : log_prior_) weight -= log_total;
  collect_patterns(sittings);
  log_probability_ = hwy::AllocateAligned<double>(row(responses.item_count, 1));
  counts_ = hwy::AllocateAligned<double>(row(responses.item_count, 1));
  if (!log_probability_ || !counts_) throw std::bad_alloc();
}

// Only a short test repeats its patterns often enough to be worth looking for them.
void Quadrature::collect_patterns(std::span<const std::uint32_t> sittings) {
  constexpr std::size_t kShortTest = 16;
  const auto middle = static_cast<std::uint16_t>(nodes_.size() / 2);
  std::unordered_map<std::uint32_t, std::size_t> seen;
  for (const std::uint32_t sitting : sittings) {
    poll_interrupt(sitting);
    std::size_t index = patterns_.size();
    if (responses_.item_count <= kShortTest) {
      std::uint32_t key = 0;  // two bits an item
      for (std::size_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r)
        key |= static_cast<std::uint32_t>(responses_.score[r] - kUnanswered) << (2 * responses_.item[r]);
      index = seen.try_emplace(key, index).first->second;
    }
    if (index == patterns_.size()) patterns_.push_back({sitting, 0, middle});
    ++patterns_[index].count;
  }
}

Quadrature::Totals Quadrature::expect() {
  std::fill_n(counts_.get(), row(responses_.item_count, 0), 0.0);
  std::vector<std::size_t> rows(responses_.item_count);
  std::vector<double> posterior(nodes_.size());
  std::vector<double> population(nodes_.size());
  const std::size_t width = nodes_.size();
  Totals totals;
  for (std::size_t k = 0; k < patterns_.size(); ++k) {
    poll_interrupt(k);
    Pattern& pattern = patterns_[k];
    std::size_t answers = 0;
    for (std::size_t r = responses_.begin(pattern.sitting), end = responses_.end(pattern.sitting); r < end;
         ++r) {
      rows[answers] = (2 * std::size_t{responses_.item[r]} + responses_.score[r]) * width;
      answers += responses_.answered(r);
    }
    if (answers == 0) continue;
    totals.log_likelihood += HWY_DYNAMIC_DISPATCH(add_posterior)(
        {rows.data(), answers}, pattern.count, log_probability_.get(), log_prior_, pattern.modal_node,
        posterior.data(), counts_.get(), population.data());
  }
  for (std::size_t node = 0; node < width; ++node) {
    totals.sittings += population[node];
    totals.ability += population[node] * nodes_[node];
    totals.squared_ability += population[node] * nodes_[node] * nodes_[node];
  }
  return totals;
}

}  // namespace forensics
#endif
