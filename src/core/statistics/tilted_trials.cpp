#include "core/statistics/tilted_trials.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/statistics/tilted_trials.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kMostLanes = 8;
constexpr hn::CappedTag<double, kMostLanes> kTag;
using Vector = hn::Vec<decltype(kTag)>;

// Trials that one lane takes through the recursion. Past this, convolution is the cheaper way on.
constexpr std::size_t kLaneTrials = 64;

// One trial a lane, from `at` on. Lanes past the end get a trial that cannot succeed.
HWY_INLINE Vector load(Trials trials, std::size_t at) {
  const Vector factor = Set(kTag, trials.factor);
  if (at + Lanes(kTag) <= trials.p.size()) return Mul(factor, LoadU(kTag, &trials.p[at]));
  std::array<double, kMostLanes> padded{};
  std::ranges::copy(trials.p.subspan(at), padded.begin());
  return Mul(factor, LoadU(kTag, padded.data()));
}

// Half of the tilt goes to each outcome, so that neither weight overflows.
HWY_INLINE void apply_tilt(Vector p, double root_odds, Vector& success, Vector& failure) {
  success = p;
  failure = Sub(Set(kTag, 1), p);
  if (root_odds == 1) return;
  success = Mul(success, Set(kTag, root_odds));
  failure = Mul(failure, Set(kTag, 1 / root_odds));
  const Vector share = Div(Set(kTag, 1), Add(success, failure));
  success = Mul(success, share);
  failure = Mul(failure, share);
}

double log_scale(Trials block, double tilt) {
  if (tilt == 0) return 0;
  const double gain = std::expm1(tilt);
  if (tilt < 0 || gain > 1e300) {
    long double sum = 0;
    for (const double p : block.p) {
      sum += log_add(std::log1p(-block.factor * p), std::log(block.factor * p) + tilt);
    }
    return static_cast<double>(sum);
  }
  Vector sum = Zero(kTag);
  for (std::size_t at = 0; at < block.p.size(); at += Lanes(kTag)) {
    sum = Add(sum, hn::Log1p(kTag, Mul(load(block, at), Set(kTag, gain))));
  }
  return GetLane(SumOfLanes(kTag, sum));
}

void drop_negligible_ends(TiltedMass& count) {
  const auto matters = [](double mass) { return mass >= kNegligibleMass; };
  while (!matters(count.mass.back())) count.mass.pop_back();
  const auto start = std::ranges::find_if(count.mass, matters);
  count.first += start - count.mass.begin();
  count.mass.erase(count.mass.begin(), start);
}

// Adds the independent count `other` to `count`.
void convolve(TiltedMass& count, const TiltedMass& other) {
  const std::size_t lanes = Lanes(kTag);
  const std::size_t step = 4 * lanes;  // four running sums hide the latency of a multiply-add
  const std::size_t width = count.mass.size();
  const std::size_t size = width + other.mass.size() - 1;
  std::vector<double> padded(width + 2 * step);
  std::ranges::copy(count.mass, &padded[step]);
  count.mass.resize(size + step);
  for (std::size_t at = 0; at < size; at += step) {
    poll_interrupt(at + step);
    Vector sum0 = Zero(kTag);
    Vector sum1 = sum0;
    Vector sum2 = sum0;
    Vector sum3 = sum0;
    const std::size_t end = std::min(other.mass.size(), at + step);
    for (std::size_t j = at < width ? 0 : at - width + 1; j < end; ++j) {
      const Vector weight = Set(kTag, other.mass[j]);
      const double* from = &padded[step + at - j];
      sum0 = MulAdd(weight, LoadU(kTag, from), sum0);
      sum1 = MulAdd(weight, LoadU(kTag, from + lanes), sum1);
      sum2 = MulAdd(weight, LoadU(kTag, from + 2 * lanes), sum2);
      sum3 = MulAdd(weight, LoadU(kTag, from + 3 * lanes), sum3);
    }
    StoreU(sum0, kTag, &count.mass[at]);
    StoreU(sum1, kTag, &count.mass[at + lanes]);
    StoreU(sum2, kTag, &count.mass[at + 2 * lanes]);
    StoreU(sum3, kTag, &count.mass[at + 3 * lanes]);
  }
  count.mass.resize(size);
  count.first += other.first;
  count.log_scale += other.log_scale;
  drop_negligible_ends(count);
}

// Lord and Wingersky's recursion, each lane on its own share of the block's trials.
TiltedMass block_mass(Trials block, double tilt) {
  const std::size_t lanes = Lanes(kTag);
  const double root_odds = std::exp(tilt / 2);
  HWY_ALIGN std::array<double, (kLaneTrials + 1) * kMostLanes> mass;
  Store(Set(kTag, 1), kTag, mass.data());
  std::size_t width = 1;
  for (std::size_t at = 0; at < block.p.size(); at += lanes) {
    Vector success;
    Vector failure;
    apply_tilt(load(block, at), root_odds, success, failure);
    Vector carried = Zero(kTag);
    for (std::size_t k = 0; k < width; ++k) {
      const Vector before = Load(kTag, &mass[k * lanes]);
      Store(MulAdd(before, failure, carried), kTag, &mass[k * lanes]);
      carried = Mul(before, success);
    }
    if (!AllTrue(kTag, Lt(carried, Set(kTag, kNegligibleMass)))) Store(carried, kTag, &mass[width++ * lanes]);
  }

  std::array<TiltedMass, kMostLanes> of_lane;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    of_lane[lane].mass.resize(width);
    for (std::size_t k = 0; k < width; ++k) of_lane[lane].mass[k] = mass[k * lanes + lane];
    drop_negligible_ends(of_lane[lane]);
  }
  for (std::size_t half = lanes / 2; half > 0; half /= 2) {
    for (std::size_t lane = 0; lane < half; ++lane) convolve(of_lane[lane], of_lane[lane + half]);
  }
  of_lane[0].log_scale = log_scale(block, tilt);
  return std::move(of_lane[0]);
}

TiltedMass tree_mass(Trials trials, double tilt) {
  const std::size_t block = kLaneTrials * Lanes(kTag);
  if (trials.p.size() <= block) return block_mass(trials, tilt);
  poll_interrupt();
  const std::size_t half = (trials.p.size() + block - 1) / block / 2 * block;
  TiltedMass count = tree_mass({trials.p.first(half), trials.factor}, tilt);
  convolve(count, tree_mass({trials.p.subspan(half), trials.factor}, tilt));
  return count;
}

CountMoments moments(Trials trials, double tilt) {
  const double root_odds = std::exp(tilt / 2);
  Vector mean = Zero(kTag);
  Vector variance = mean;
  for (std::size_t at = 0; at < trials.p.size(); at += Lanes(kTag)) {
    Vector success;
    Vector failure;
    apply_tilt(load(trials, at), root_odds, success, failure);
    mean = Add(mean, success);
    variance = MulAdd(success, failure, variance);
  }
  return {GetLane(SumOfLanes(kTag, mean)), GetLane(SumOfLanes(kTag, variance))};
}

}  // namespace
}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(moments);
HWY_EXPORT(tree_mass);

CountMoments tilted_moments(Trials trials, double tilt) {
  poll_interrupt();
  return HWY_DYNAMIC_DISPATCH(moments)(trials, tilt);
}

TiltedMass tilted_mass(Trials trials, double tilt) {
  if (trials.p.empty()) return {};
  TiltedMass count = HWY_DYNAMIC_DISPATCH(tree_mass)(trials, tilt);
  // A trial's two probabilities sum to 1 only to within rounding, and equal trials all err the same way.
  const double total = std::reduce(count.mass.begin(), count.mass.end());
  for (double& mass : count.mass) mass /= total;
  return count;
}

}  // namespace forensics
#endif
