#include "core/honest/matrix_rows.hpp"

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/honest/matrix_rows.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
// Four vectors at a time, so that no addition waits for the one before.
constexpr hn::CappedTag<float, kRowSize / 4> kQuarter;

void add_rows(std::span<const float* const> rows, float* total) {
  const std::size_t lanes = hn::Lanes(kQuarter);
  for (std::size_t k = 0; k < kRowSize; k += 4 * lanes) {
    auto first = hn::LoadU(kQuarter, total + k);
    auto second = hn::LoadU(kQuarter, total + k + lanes);
    auto third = hn::LoadU(kQuarter, total + k + 2 * lanes);
    auto fourth = hn::LoadU(kQuarter, total + k + 3 * lanes);
    for (const float* row : rows) {
      first = hn::Add(first, hn::LoadU(kQuarter, row + k));
      second = hn::Add(second, hn::LoadU(kQuarter, row + k + lanes));
      third = hn::Add(third, hn::LoadU(kQuarter, row + k + 2 * lanes));
      fourth = hn::Add(fourth, hn::LoadU(kQuarter, row + k + 3 * lanes));
    }
    hn::StoreU(first, kQuarter, total + k);
    hn::StoreU(second, kQuarter, total + k + lanes);
    hn::StoreU(third, kQuarter, total + k + 2 * lanes);
    hn::StoreU(fourth, kQuarter, total + k + 3 * lanes);
  }
}

void add_to_rows(const float* value, std::span<float* const> rows) {
  for (float* row : rows) {
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < kRowSize; k += hn::Lanes(kQuarter)) {
      hn::StoreU(hn::Add(hn::LoadU(kQuarter, row + k), hn::LoadU(kQuarter, value + k)), kQuarter, row + k);
    }
  }
}

void dot_rows(std::span<const float* const> rows, const float* other, float* products) {
  for (const float* row : rows) {
    auto sum = hn::Zero(kQuarter);
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < kRowSize; k += hn::Lanes(kQuarter)) {
      sum = hn::MulAdd(hn::LoadU(kQuarter, row + k), hn::LoadU(kQuarter, other + k), sum);
    }
    *products++ = hn::GetLane(hn::SumOfLanes(kQuarter, sum));
  }
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(add_rows);
HWY_EXPORT(add_to_rows);
HWY_EXPORT(dot_rows);

void add_rows(std::span<const float* const> rows, float* total) {
  HWY_DYNAMIC_DISPATCH(add_rows)(rows, total);
}

void add_to_rows(const float* value, std::span<float* const> rows) {
  HWY_DYNAMIC_DISPATCH(add_to_rows)(value, rows);
}

void dot_rows(std::span<const float* const> rows, const float* other, float* products) {
  HWY_DYNAMIC_DISPATCH(dot_rows)(rows, other, products);
}

}  // namespace forensics
#endif
