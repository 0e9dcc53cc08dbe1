#include "core/similarity/option_columns.hpp"

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/similarity/option_columns.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include "core/common/float_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

void predict_options(OptionColumns& sitting, const float* at) {
  for (std::size_t k = 0; k < sitting.codes.size(); k += kStep) {
    std::array<Floats, kMostCodes> odds;
    Floats sum = odds[kRight] = all(1);
    for (std::size_t code = 1; code < sitting.code_count; ++code) {
      const OptionColumns::WrongOption& option = sitting.wrong[code];
      Floats logit = load(option.intercept, k);
      HWY_UNROLL(4)
      for (int d = 0; d < kTraits; ++d) logit += all(at[d]) * load(option.slopes[d], k);
      if (sitting.leans) logit += all(at[kTraits]) * load(option.slopes[kTraits], k);
      sum += odds[code] = hn::Exp(kFloats, hn::Clamp(logit, all(-kLargestLogit), all(kLargestLogit)));
    }
    const Floats given = load(sitting.codes, k);
    const Floats scale = hn::IfThenZeroElse(given < all(0), all(1) / sum);
    Floats chance = all(1);
    for (std::size_t code = 0; code < sitting.code_count; ++code) {
      store(odds[code] * scale, sitting.p[code], k);
      chance = hn::IfThenElse(given == all(static_cast<float>(code)), odds[code] * scale, chance);
    }
    store(chance, sitting.chance, k);
  }
}

float sum_log_chances(const OptionColumns& sitting) {
  Floats sum = all(0);
  for (std::size_t k = 0; k < sitting.codes.size(); k += kStep)
    sum += hn::Log(kFloats, load(sitting.chance, k));
  return total(sum);
}

// The slopes of the answer given less their mean over the options, and their covariance over the options.
template <int kSize>
void differentiate_in(const OptionColumns& sitting, float* gradient, float* information) {
  using Slopes = std::array<Floats, kSize>;
  Slopes zero;
  zero.fill(all(0));
  Slopes gradients = zero;
  std::array<Slopes, kSize> products;
  products.fill(zero);
  for (std::size_t k = 0; k < sitting.codes.size(); k += kStep) {
    const Floats weight = load(sitting.weight, k);
    Slopes mean = zero;
    for (std::size_t code = 1; code < sitting.code_count; ++code) {
      const Floats p = load(sitting.p[code], k);
      const Floats chosen =
          hn::IfThenElseZero(load(sitting.codes, k) == all(static_cast<float>(code)), weight);
      Slopes slopes;
      HWY_UNROLL(5)
      for (int d = 0; d < kSize; ++d) {
        slopes[d] = load(sitting.wrong[code].slopes[d], k);
        mean[d] += p * slopes[d];
        gradients[d] += chosen * slopes[d];
        HWY_UNROLL(5)
        for (int e = 0; e <= d; ++e) products[d][e] += weight * p * slopes[d] * slopes[e];
      }
    }
    HWY_UNROLL(5)
    for (int d = 0; d < kSize; ++d) {
      gradients[d] -= weight * mean[d];
      HWY_UNROLL(5)
      for (int e = 0; e <= d; ++e) products[d][e] -= weight * mean[d] * mean[e];
    }
  }
  for (int d = 0; d < kSize; ++d) {
    gradient[d] = total(gradients[d]);
    for (int e = 0; e <= d; ++e)
      information[d * kDimensions + e] = information[e * kDimensions + d] = total(products[d][e]);
  }
}

void differentiate(const OptionColumns& sitting, float* gradient, float* information) {
  (sitting.leans ? differentiate_in<kDimensions> : differentiate_in<kTraits>)(sitting, gradient, information);
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(predict_options);
HWY_EXPORT(sum_log_chances);
HWY_EXPORT(differentiate);

namespace {

// An item with fewer options than the others gets some that nobody would choose.
void gather_items(const OptionModel& model, OptionColumns& sitting) {
  const std::size_t size = padded(sitting.items.size());
  sitting.code_count = 1;
  for (const std::uint32_t item : sitting.items)
    sitting.code_count = std::max(sitting.code_count, model.code_count(item));
  sitting.codes.assign(size, -1);
  sitting.chance.resize(size);
  sitting.p[kRight].resize(size);
  for (std::size_t code = 1; code < sitting.code_count; ++code) {
    OptionColumns::WrongOption& option = sitting.wrong[code];
    sitting.p[code].resize(size);
    option.intercept.assign(size, -kLargestLogit);
    for (FloatColumn& slope : option.slopes) slope.assign(size, 0);
    for (std::size_t k = 0; k < sitting.items.size(); ++k) {
      if (code >= model.code_count(sitting.items[k])) continue;
      const std::size_t number = model.first[sitting.items[k]] + code;
      option.intercept[k] = model.intercept[number];
      for (int d = 0; d < kTraits; ++d) option.slopes[d][k] = model.slopes[number][d];
    }
  }
}

}  // namespace

void OptionColumns::take(const OptionModel& model, const Answers& answers, std::size_t sitting,
                         std::span<const float> boost) {
  const std::span now = answers.responses().items_of(sitting);
  if (!std::ranges::equal(now, items)) {
    items.assign(now.begin(), now.end());
    gather_items(model, *this);
  }
  std::ranges::copy(answers.codes_of(sitting), reinterpret_cast<std::uint8_t*>(codes.data()));
  leans = !boost.empty();
  for (std::size_t k = 0; leans && k < items.size(); ++k) {
    const float* of_item = &boost[model.first[items[k]]];
    for (std::size_t code = 1; code < model.code_count(items[k]); ++code)
      wrong[code].slopes[kTraits][k] = of_item[code] - of_item[kRight];
  }
}

void OptionColumns::predict(const Position& at) { HWY_DYNAMIC_DISPATCH(predict_options)(*this, at.data()); }

double OptionColumns::log_likelihood() const { return HWY_DYNAMIC_DISPATCH(sum_log_chances)(*this); }

Derivatives OptionColumns::derivatives(std::span<const float> weights) {
  weight.assign(codes.size(), 1);
  std::ranges::copy(weights, weight.begin());
  Derivatives found;
  HWY_DYNAMIC_DISPATCH(differentiate)(*this, found.gradient.data(), found.information.data());
  return found;
}

}  // namespace forensics
#endif
