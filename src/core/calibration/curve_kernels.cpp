#include "core/calibration/curve_kernels.hpp"

#include "core/calibration/quadrature.hpp"
#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/calibration/curve_kernels.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, Quadrature::kBlock> kLanes;
using Doubles = hn::Vec<decltype(kLanes)>;

HWY_INLINE Doubles each(double value) { return hn::Set(kLanes, value); }

// Kept off 0 and 1, so that logarithms and ratios stay finite.
HWY_INLINE Doubles knows(const CurveOnNodes& curve, Doubles ability) {
  const Doubles logit = hn::Clamp(each(curve.slope) * ability + each(curve.intercept), each(-30), each(30));
  return each(1) / (each(1) + hn::Exp(kLanes, hn::Neg(logit)));
}

}  // namespace

void tabulate_curve(const CurveOnNodes& curve, double* log_wrong, double* log_right) {
  const Doubles misses = each(1 - curve.guessing);
  for (std::size_t node = 0; node < curve.nodes.size(); node += hn::Lanes(kLanes)) {
    const Doubles known = knows(curve, hn::LoadU(kLanes, &curve.nodes[node]));
    hn::StoreU(hn::Log(kLanes, misses * (each(1) - known)), kLanes, log_wrong + node);
    hn::StoreU(hn::Log(kLanes, each(curve.guessing) + misses * known), kLanes, log_right + node);
  }
}

CurveDerivatives differentiate_curve(const CurveOnNodes& curve, const double* wrong, const double* right) {
  std::array<Doubles, 3> gradient;
  std::array<Doubles, 9> information;
  gradient.fill(each(0));
  information.fill(each(0));
  for (std::size_t node = 0; node < curve.nodes.size(); node += hn::Lanes(kLanes)) {
    const Doubles rights = hn::LoadU(kLanes, right + node);
    const Doubles count = hn::LoadU(kLanes, wrong + node) + rights;
    const Doubles ability = hn::LoadU(kLanes, &curve.nodes[node]);
    const Doubles known = knows(curve, ability);
    const Doubles p = each(curve.guessing) + each(1 - curve.guessing) * known;
    const std::array<Doubles, 3> direction{known * ability, known,
                                           each(curve.guessing)};  // p's gradient, over 1 - p
    const Doubles residual = rights / p - count;
    const Doubles weight = count * (each(1) - p) / p;
    for (int i = 0; i < 3; ++i) {
      gradient[i] += residual * direction[i];
      for (int j = 0; j <= i; ++j) information[3 * i + j] += weight * direction[i] * direction[j];
    }
  }
  CurveDerivatives sums{};
  for (int i = 0; i < 3; ++i) {
    sums.gradient[i] = hn::GetLane(hn::SumOfLanes(kLanes, gradient[i]));
    for (int j = 0; j <= i; ++j) {
      sums.information[3 * i + j] = sums.information[3 * j + i] =
          hn::GetLane(hn::SumOfLanes(kLanes, information[3 * i + j]));
    }
  }
  return sums;
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(tabulate_curve);
HWY_EXPORT(differentiate_curve);

void tabulate_curve(const CurveOnNodes& curve, double* log_wrong, double* log_right) {
  HWY_DYNAMIC_DISPATCH(tabulate_curve)(curve, log_wrong, log_right);
}

CurveDerivatives differentiate_curve(const CurveOnNodes& curve, const double* wrong, const double* right) {
  return HWY_DYNAMIC_DISPATCH(differentiate_curve)(curve, wrong, right);
}

}  // namespace forensics
#endif
