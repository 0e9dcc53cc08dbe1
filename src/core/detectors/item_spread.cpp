#include "core/detectors/item_spread.hpp"

#include "core/common/median.hpp"

namespace forensics {
namespace {

template <typename Value>
double median_over(const std::vector<ItemScore>& scores, Value value_of) {
  std::vector<double> values;
  for (const ItemScore& score : scores) {
    if (!std::isnan(score.z)) values.push_back(value_of(score));
  }
  return median(std::move(values));
}

}  // namespace

std::vector<double> against_other_items(const std::vector<ItemScore>& scores, double least_usual) {
  const double usual = std::max(
      median_over(scores, [](const ItemScore& score) { return score.z / std::sqrt(score.information); }),
      least_usual);
  const auto centred = [usual](const ItemScore& score) {
    return score.z - usual * std::sqrt(score.information);
  };
  constexpr double kMedianChiSquare = 0.4549;
  // A hundredth of an SD is no leak, however many responses show it.
  constexpr double kLeastSpread = 0.01 * 0.01;
  const double spread = std::max(
      median_over(scores,
                  [&](const ItemScore& score) {
                    return (centred(score) * centred(score) / kMedianChiSquare - 1) / score.information;
                  }),
      kLeastSpread);

  // The spread has heavy tails. Satterthwaite's rule gives those of its sum with the sampling error.
  constexpr double kSpreadFreedom = 4;
  constexpr double kLeastShare = 0.2;
  std::vector<double> log_p;
  for (const ItemScore& score : scores) {
    const double excess = spread * score.information;
    const double share = std::max(excess / (1 + excess), kLeastShare);
    log_p.push_back(std::isnan(score.z) ? kNaN
                                        : log_student_upper_tail(centred(score) / std::sqrt(1 + excess),
                                                                 kSpreadFreedom / (share * share)));
  }
  return log_p;
}

}  // namespace forensics
