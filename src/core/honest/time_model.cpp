#include "core/honest/time_model.hpp"

namespace forensics {
namespace {

// Only there to keep the matrix regular: an SD of 10 in log time rules nothing out.
constexpr float kSlownessPrecision = 0.01F;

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

}  // namespace

TimeFit TimeFitter::fit(const TimeModel& model, const Responses& responses, std::size_t sitting,
                        const Mask& held_out) {
  const std::uint32_t first = responses.begin(sitting);
  const Eigen::Index size = responses.end(sitting) - first;
  for (auto* array : {&deviation, &limited, &weight, &limits_}) array->resize(size);
  information.resize(size);
  used_.resize(size);
  int count = 0;
  for (Eigen::Index k = 0; k < size; ++k) {
    const std::uint32_t j = responses.item[first + k];
    const ItemTimeModel& item = model.items[j];
    deviation[k] = responses.log_time[first + k] - item.mean[responses.score[first + k] & 1];
    const bool is_used = !std::isnan(deviation[k]) && (held_out.empty() || !held_out[j]);
    weight[k] = item.precision * static_cast<float>(is_used);
    limited[k] = std::isnan(deviation[k]) ? 0 : deviation[k];
    limits_[k] = item.limit;
    information[k] = used_[count] = item.information.data();
    count += is_used;
  }
  const float pace = (weight * limited).sum() / (weight.sum() + kSlownessPrecision);
  deviation -= pace;
  limited = (limited - pace).min(limits_).max(-limits_);

  LatentMatrix precision = LatentMatrix::Identity();
  precision(0, 0) = kSlownessPrecision;
  add_rows({used_.data(), static_cast<std::size_t>(count)}, precision.data());
  Latent pull = Latent::Zero();
  for (Eigen::Index k = 0; k < size; ++k)
    pull += weight[k] * limited[k] * model.items[responses.item[first + k]].loadings;
  const float squares = (weight * limited.square()).sum();

  TimeFit fit{.covariance = invert_positive_definite(precision), .pace = pace, .count = count};
  fit.mean = fit.covariance * pull;
  fit.misfit = std::max(squares - fit.mean.dot(pull), 0.0F);

  return fit;
}

}  // namespace forensics
