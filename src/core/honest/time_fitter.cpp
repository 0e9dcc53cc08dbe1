#include "core/honest/time_fitter.hpp"

#include <utility>

#include "core/common/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/honest/time_fitter.cpp"
#include <hwy/foreach_target.h>
// This must follow foreach_target.h.
#include "core/common/float_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {

// Fills in the weights and the deviations from the items' means, and takes their mean as the pace.
void find_pace(TimeFitter& sitting) {
  Floats weights = all(0);
  Floats deviations = all(0);
  for (std::size_t k = 0; k < sitting.given.padded_size(); k += kStep) {
    const Floats mean = hn::IfThenElse(load(sitting.given.score, k) == all(0), load(sitting.item_mean[0], k),
                                       load(sitting.item_mean[1], k));
    const Floats deviation = load(sitting.given.log_time, k) - mean;
    const auto is_used = hn::AndNot(hn::IsNaN(deviation), load(sitting.given.is_held_out, k) == all(0));
    const Floats weight = hn::IfThenElseZero(is_used, load(sitting.precision, k));
    sitting.uses_other_items |= !hn::AllTrue(kFloats, weight == load(sitting.weight, k));
    store(deviation, sitting.deviation, k);
    store(weight, sitting.weight, k);
    weights += weight;
    deviations += hn::IfThenElseZero(is_used, weight * deviation);
  }
  sitting.pace = total(deviations) / (total(weights) + kSlownessPrecision);
}

// Centres and limits the deviations. Fills in what they pull each latent by, and returns their weighted
// squares.
float find_pull(TimeFitter& sitting, float* pull) {
  std::array<Floats, kLatents> pulls;
  pulls.fill(all(0));
  Floats squares = all(0);
  for (std::size_t k = 0; k < sitting.given.padded_size(); k += kStep) {
    const Floats deviation = load(sitting.deviation, k) - all(sitting.pace);
    const Floats limit = load(sitting.limit, k);
    const Floats limited =
        hn::IfThenZeroElse(hn::IsNaN(deviation), hn::Clamp(deviation, hn::Neg(limit), limit));
    store(deviation, sitting.deviation, k);
    store(limited, sitting.limited, k);
    const Floats weighted = load(sitting.weight, k) * limited;
    squares += weighted * limited;
    HWY_UNROLL(8)
    for (int l = 0; l < kLatents; ++l) pulls[l] += weighted * load(sitting.loadings[l], k);
  }
  for (int l = 0; l < kLatents; ++l) pull[l] = total(pulls[l]);
  return total(squares);
}

// Taking a time out of the fit inflates its residual by 1 / (1 - leverage), and takes its share out of the
// sitting's misfit. Times that were never in it are left as they are.
void predict_times(TimeFitter& sitting) {
  const float freedom = sitting.degrees_of_freedom();
  const float squares = sitting.noise() * freedom;
  for (std::size_t k = 0; k < sitting.given.padded_size(); k += kStep) {
    Floats fitted = all(0);
    HWY_UNROLL(8)
    for (int l = 0; l < kLatents; ++l) fitted += all(sitting.mean[l]) * load(sitting.loadings[l], k);
    const Floats weight = load(sitting.weight, k);
    const Floats used = hn::IfThenElseZero(weight > all(0), all(1));
    const Floats leverage = load(sitting.leverage, k);
    const Floats inflation = all(1) / hn::Max(all(1) - used * leverage, all(0.01F));
    const Floats within = load(sitting.limited, k) - fitted;
    const Floats own_squares = hn::Min(weight * within * within * inflation, all(sitting.misfit));
    store(load(sitting.deviation, k) - fitted + within * (inflation - all(1)), sitting.residual, k);
    store((all(squares) - own_squares) * (all(1) + leverage * inflation) /
              ((all(freedom) - used) * load(sitting.precision, k)),
          sitting.variance, k);
  }
}

}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(find_pace);
HWY_EXPORT(find_pull);
HWY_EXPORT(predict_times);

namespace {

// Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix and works on whole
// columns. At this size it is several times as fast as a general factorisation.
LatentMatrix invert_positive_definite(LatentMatrix matrix) {
  for (int pivot = 0; pivot < kLatents; ++pivot) {
    const float reciprocal = 1 / matrix(pivot, pivot);
    Latent column = matrix.col(pivot) * reciprocal;
    column[pivot] = 1 - reciprocal;
    const Latent row = matrix.row(pivot).transpose();
    matrix.noalias() -= column * row.transpose();
    matrix.col(pivot) = -column;
    matrix(pivot, pivot) = reciprocal;
  }
  return matrix;
}

void gather_items(TimeFitter& sitting) {
  const std::size_t size = sitting.given.padded_size();
  for (auto* column : {&sitting.deviation, &sitting.limited, &sitting.weight, &sitting.residual,
                       &sitting.variance, &sitting.precision, &sitting.limit, &sitting.leverage})
    column->resize(size);
  for (FloatColumn& column : sitting.item_mean) column.resize(size);
  for (FloatColumn& column : sitting.loadings) column.resize(size);
  sitting.information.resize(sitting.given.items.size());
  sitting.used_information.resize(size);
  for (std::size_t k = 0; k < sitting.given.items.size(); ++k) {
    const ItemTimeModel& item = sitting.model.items[sitting.given.items[k]];
    sitting.item_mean[0][k] = item.mean[0];
    sitting.item_mean[1][k] = item.mean[1];
    sitting.precision[k] = item.precision;
    sitting.limit[k] = item.limit;
    sitting.information[k] = item.information.data();
    HWY_UNROLL(8)
    for (int l = 0; l < kLatents; ++l) sitting.loadings[l][k] = item.loadings[l];
  }
}

void find_covariance(TimeFitter& sitting) {
  std::size_t count = 0;
  for (std::size_t k = 0; k < sitting.information.size(); ++k) {
    sitting.used_information[count] = sitting.information[k];
    count += sitting.weight[k] > 0;
  }
  LatentMatrix precision = LatentMatrix::Identity();
  precision(0, 0) = kSlownessPrecision;
  add_rows({sitting.used_information.data(), count}, precision.data());
  sitting.covariance = invert_positive_definite(precision);
  sitting.count = static_cast<int>(count);
  sitting.has_leverage = false;
}

}  // namespace

void TimeFitter::fit(const Responses& responses, std::size_t sitting, const Mask& held_out) {
  uses_other_items = given.take(responses, sitting, held_out);
  if (uses_other_items) gather_items(*this);
  HWY_DYNAMIC_DISPATCH(find_pace)(*this);
  if (uses_other_items) find_covariance(*this);
  Latent pull;
  const float squares = HWY_DYNAMIC_DISPATCH(find_pull)(*this, pull.data());
  mean = covariance.lazyProduct(pull);
  misfit = std::max(squares - mean.dot(pull), 0.0F);
}

void TimeFitter::predict() {
  if (count < 2) {
    std::ranges::fill(residual, kNoTime);
    variance = residual;
    return;
  }
  if (!std::exchange(has_leverage, true)) dot_rows(information, covariance.data(), leverage.data());
  HWY_DYNAMIC_DISPATCH(predict_times)(*this);
}

}  // namespace forensics
#endif
