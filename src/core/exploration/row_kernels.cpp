#include "core/exploration/row_kernels.hpp"

#include <algorithm>

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/exploration/row_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, kRowPadding>;
using Doubles = hn::CappedTag<double, kRowPadding>;

// Calls step(values, column, lanes in use) for each vector of the row.
template <typename Tag, typename Step>
HWY_INLINE void for_each_vector(Tag tag, const CaseRow& row, Step step) {
  const std::size_t lanes = hn::Lanes(tag);
  const float* values = row.values.data();
  std::size_t left = row.values.size();
  for (const Run* run = row.runs.data(); left > 0; ++run) {
    const std::size_t length = std::min<std::size_t>(run->length, left);
    const std::size_t column = run->column;
    std::size_t k = 0;
    for (; k + lanes <= length; k += lanes) step(values + k, column + k, hn::FirstN(tag, kRowPadding));
    if (k < length) step(values + k, column + k, hn::FirstN(tag, length - k));
    values += length;
    left -= length;
  }
}

HWY_INLINE auto load_as_doubles(const float* values) {
  return hn::PromoteTo(Doubles(), hn::LoadU(hn::Rebind<float, Doubles>(), values));
}

double dot(const CaseRow& row, const double* vector) {
  const Doubles d;
  auto sum = hn::Zero(d);
  for_each_vector(d, row, [&](const float* values, std::size_t column, auto used) HWY_ATTR {
    sum = hn::MulAdd(hn::IfThenElseZero(used, load_as_doubles(values)), hn::LoadU(d, vector + column), sum);
  });
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

void add_scaled(const CaseRow& row, double weight, double* sums) {
  const Doubles d;
  const auto scale = hn::Set(d, weight);
  for_each_vector(d, row, [&](const float* values, std::size_t column, auto used) HWY_ATTR {
    const auto value = hn::IfThenElseZero(used, load_as_doubles(values));
    hn::StoreU(hn::MulAdd(value, scale, hn::LoadU(d, sums + column)), d, sums + column);
  });
}

float weighted_distance(const CaseRow& row, const float* mean, const float* weight) {
  const Floats d;
  auto sum = hn::Zero(d);
  for_each_vector(d, row, [&](const float* values, std::size_t column, auto used) HWY_ATTR {
    const auto gap = hn::IfThenElseZero(used, hn::Sub(hn::LoadU(d, values), hn::LoadU(d, mean + column)));
    sum = hn::MulAdd(hn::Mul(gap, gap), hn::LoadU(d, weight + column), sum);
  });
  return hn::GetLane(hn::SumOfLanes(d, sum));
}

void move_centre(const CaseRow& row, float change, Centre& centre) {
  const Floats d;
  const auto one = hn::Set(d, 1);
  for_each_vector(d, row, [&](const float* values, std::size_t column, auto used) HWY_ATTR {
    const auto step = hn::IfThenElseZero(used, hn::Set(d, change));
    const auto count = hn::Add(hn::LoadU(d, &centre.count[column]), step);
    const auto mean = hn::LoadU(d, &centre.mean[column]);
    const auto rate = hn::Div(step, hn::Max(count, one));
    const auto leaving = hn::Div(count, hn::Max(hn::Sub(count, one), one));
    hn::StoreU(count, d, &centre.count[column]);
    hn::StoreU(hn::MulAdd(rate, hn::Sub(hn::LoadU(d, values), mean), mean), d, &centre.mean[column]);
    hn::StoreU(hn::Div(count, hn::Add(count, one)), d, &centre.joining[column]);
    hn::StoreU(leaving, d, &centre.leaving[column]);
  });
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(dot);
HWY_EXPORT(add_scaled);
HWY_EXPORT(weighted_distance);
HWY_EXPORT(move_centre);

double dot(const CaseRow& row, const double* vector) { return HWY_DYNAMIC_DISPATCH(dot)(row, vector); }

void add_scaled(const CaseRow& row, double weight, double* sums) {
  HWY_DYNAMIC_DISPATCH(add_scaled)(row, weight, sums);
}

float weighted_distance(const CaseRow& row, const float* mean, const float* weight) {
  return HWY_DYNAMIC_DISPATCH(weighted_distance)(row, mean, weight);
}

void move_centre(const CaseRow& row, float change, Centre& centre) {
  HWY_DYNAMIC_DISPATCH(move_centre)(row, change, centre);
}

}  // namespace forensics
#endif
