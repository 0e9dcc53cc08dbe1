// Short names for kernels on floats. Include after <hwy/foreach_target.h>, which reads it once a target.
#if defined(FORENSICS_FLOAT_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef FORENSICS_FLOAT_VECTORS
#undef FORENSICS_FLOAT_VECTORS
#else
#define FORENSICS_FLOAT_VECTORS
#endif

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

#include "core/common/padding.hpp"

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, kWidestVector> kFloats;
inline constexpr std::size_t kStep = hn::MaxLanes(kFloats);
using Floats = hn::Vec<decltype(kFloats)>;

HWY_INLINE Floats all(float value) { return hn::Set(kFloats, value); }
HWY_INLINE float total(Floats values) { return hn::GetLane(hn::SumOfLanes(kFloats, values)); }

template <typename Column>
HWY_INLINE Floats load(const Column& column, std::size_t first) {
  if constexpr (sizeof(column[0]) == 1) {
    const hn::Rebind<std::int8_t, decltype(kFloats)> bytes;
    const hn::RebindToSigned<decltype(kFloats)> integers;
    return hn::ConvertTo(kFloats, hn::PromoteTo(integers, hn::LoadU(bytes, &column[first])));
  } else {
    return hn::LoadU(kFloats, &column[first]);
  }
}

template <typename Column>
HWY_INLINE void store(Floats values, Column& column, std::size_t first) {
  hn::StoreU(values, kFloats, &column[first]);
}

HWY_INLINE Floats logistic(Floats log_odds) {
  return all(1) / (all(1) + hn::Exp(kFloats, hn::Clamp(hn::Neg(log_odds), all(-40), all(40))));
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
