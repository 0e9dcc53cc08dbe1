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

TimeFit fit_times(const TimeModel& model, const Responses& responses, std::size_t sitting,
                  const Mask& held_out) {
  const auto for_each_time = [&](auto use) {
    for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      const std::uint32_t item = responses.item[r];
      if (!responses.timed(r) || (!held_out.empty() && held_out[item])) continue;
      if (model.items[item].known()) use(model.items[item], responses.log_time[r], responses.score[r]);
    }
  };

  float total = 0;
  float weight = kSlownessPrecision;
  int count = 0;
  for_each_time([&](const ItemTimeModel& item, float log_time, int score) {
    total += item.precision * (log_time - item.mean[score]);
    weight += item.precision;
    ++count;
  });
  const float pace = total / weight;

  LatentMatrix information = LatentMatrix::Identity();
  information(0, 0) = kSlownessPrecision;
  Latent pull = Latent::Zero();
  float squares = 0;
  for_each_time([&](const ItemTimeModel& item, float log_time, int score) {
    const float deviation = item.deviation(log_time, score, pace) - pace;
    information += item.information;
    pull += item.precision * deviation * item.loadings;
    squares += item.precision * deviation * deviation;
  });

  TimeFit fit{.covariance = invert_positive_definite(information), .pace = pace, .count = count};
  fit.mean = fit.covariance * pull;
  fit.misfit = std::max(squares - fit.mean.dot(pull), 0.0F);
  fit.mean[0] += pace;
  return fit;
}

}  // namespace forensics
