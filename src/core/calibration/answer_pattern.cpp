#include "core/calibration/answer_pattern.hpp"

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/calibration/answer_pattern.cpp"
#include <hwy/foreach_target.h>
// These must follow foreach_target.h.
#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, 8> kLanes;
using Vector = hn::Vec<decltype(kLanes)>;

// The odds against knowing the answer. The bound keeps a product of eight probabilities in range.
HWY_INLINE Vector odds_against(const AnswerPattern::Columns& items, std::size_t k, double ability) {
  const auto logit = hn::Mul(hn::LoadU(kLanes, items.discrimination + k),
                             hn::Sub(hn::LoadU(kLanes, items.difficulty + k), hn::Set(kLanes, ability)));
  return hn::Exp(kLanes, hn::Clamp(logit, hn::Set(kLanes, -80.0), hn::Set(kLanes, 80.0)));
}

HWY_INLINE double total(Vector lanes) { return hn::GetLane(hn::SumOfLanes(kLanes, lanes)); }

}  // namespace

double pattern_log_likelihood(const AnswerPattern::Columns& items, double ability) {
  const auto one = hn::Set(kLanes, 1.0);
  auto sum = hn::Zero(kLanes);
  for (std::size_t k = 0; k < items.size;) {
    auto product = one;
    for (int factor = 0; factor < 8 && k < items.size; ++factor, k += hn::Lanes(kLanes)) {
      const auto odds = odds_against(items, k, ability);
      const auto guessed = hn::Mul(hn::LoadU(kLanes, items.guessing + k), odds);
      const auto correct = hn::Eq(hn::LoadU(kLanes, items.score + k), one);
      const auto p =
          hn::Div(hn::IfThenElse(correct, hn::Add(one, guessed), hn::Sub(odds, guessed)), hn::Add(one, odds));
      product = hn::Mul(product, hn::IfThenElse(hn::FirstN(kLanes, items.size - k), p, one));
    }
    sum = hn::Add(sum, hn::Log(kLanes, product));
  }
  return total(sum);
}

AbilityScore pattern_score(const AnswerPattern::Columns& items, double ability) {
  const auto one = hn::Set(kLanes, 1.0);
  auto gradient = hn::Zero(kLanes);
  auto information = gradient;
  auto warm = gradient;
  for (std::size_t k = 0; k < items.size; k += hn::Lanes(kLanes)) {
    const auto a =
        hn::IfThenElseZero(hn::FirstN(kLanes, items.size - k), hn::LoadU(kLanes, items.discrimination + k));
    const auto odds = odds_against(items, k, ability);
    const auto guessed = hn::Mul(hn::LoadU(kLanes, items.guessing + k), odds);
    const auto known = hn::Div(one, hn::Add(one, odds));
    const auto p = hn::Mul(known, hn::Add(one, guessed));
    const auto q = hn::Mul(known, hn::Sub(odds, guessed));
    const auto weight = hn::Div(a, hn::Add(one, guessed));  // P' / (P Q)
    const auto residual = hn::IfThenElse(hn::Eq(hn::LoadU(kLanes, items.score + k), one), q, hn::Neg(p));
    const auto item_information = hn::Mul(hn::Mul(weight, weight), hn::Mul(p, q));
    gradient = hn::MulAdd(weight, residual, gradient);
    information = hn::Add(information, item_information);
    warm = hn::MulAdd(item_information, hn::Mul(a, hn::Sub(one, hn::Add(known, known))), warm);
  }
  return {total(gradient), total(information), total(warm)};
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(pattern_log_likelihood);
HWY_EXPORT(pattern_score);

void AnswerPattern::reserve(std::size_t size) {
  constexpr std::size_t kWidestVector = 8;
  if (size + kWidestVector <= score_.size()) return;
  for (auto* column : {&discrimination_, &difficulty_, &guessing_, &score_})
    column->resize(2 * size + kWidestVector);
}

inline void AnswerPattern::append(const ItemParameters& item, bool correct) {
  if (!item.has_score_model()) return;
  discrimination_[size_] = item.discrimination;
  difficulty_[size_] = item.difficulty;
  guessing_[size_] = item.guessing;
  score_[size_++] = static_cast<int>(correct);
}

void AnswerPattern::add(const ItemParameters& item, bool correct) {
  reserve(size_ + 1);
  append(item, correct);
}

void AnswerPattern::assign(const Responses& responses, std::size_t sitting,
                           std::span<const ItemParameters> items, const Mask& use) {
  clear();
  const std::size_t end = responses.end(sitting);
  reserve(end - responses.begin(sitting));
  for (std::size_t r = responses.begin(sitting); r < end; ++r) {
    const std::uint32_t item = responses.item[r];
    if (responses.answered(r) && (use.empty() || use[item])) append(items[item], responses.score[r] == 1);
  }
}

AnswerPattern::Columns AnswerPattern::columns() const {
  return {size_, discrimination_.data(), difficulty_.data(), guessing_.data(), score_.data()};
}

double AnswerPattern::log_likelihood(double ability) const {
  return HWY_DYNAMIC_DISPATCH(pattern_log_likelihood)(columns(), ability);
}

AbilityScore AnswerPattern::score(double ability) const {
  return HWY_DYNAMIC_DISPATCH(pattern_score)(columns(), ability);
}

}  // namespace forensics
#endif
