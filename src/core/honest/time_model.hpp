// How honest examinees spend their time:
//
//   log time = mean[item][score] + slowness + loadings[item] . factors + noise.
//
// Slowness (minus the paper's tau) is left free, so that no overall pace is odd. The factors are standard
// normal and stand for whatever else honest times share, such as reading length or position in the test.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <vector>

#include "core/data/responses.hpp"
#include "core/honest/matrix_rows.hpp"

namespace forensics {

inline constexpr int kLatents = 8;  // slowness, then the factors
using Latent = Eigen::Matrix<float, kLatents, 1>;
using LatentMatrix = Eigen::Matrix<float, kLatents, kLatents>;

static_assert(LatentMatrix::SizeAtCompileTime == kRowSize);

struct alignas(64) ItemTimeModel {
  LatentMatrix information = LatentMatrix::Zero();  // what one response tells of the latents
  Latent loadings = Latent::Unit(0);
  std::array<float, 2> mean{kNoTime, kNoTime};  // by score
  float limit = 0;      // how far a time may count as lying from the sitting's own pace
  float precision = 0;  // of the noise; 0 where too few times were seen

  bool known() const { return precision > 0; }
};

struct TimeModel {
  std::vector<ItemTimeModel> items;
  // People differ in how erratic they are. This many responses' weight goes to the common noise level.
  float steadiness = 0;
};

// What one sitting's times say of its latents.
struct TimeFit {
  Latent mean = Latent::Zero();  // with slowness counted from the pace
  LatentMatrix covariance = LatentMatrix::Zero();
  float pace = 0;  // the plain weighted mean of the deviations
  int count = 0;
  float misfit = 0;  // sum of squared standardised residuals, on count - 1 degrees of freedom

  // The sitting's noise variance over the model's.
  float noise(const TimeModel& model) const {
    return (model.steadiness + misfit) / degrees_of_freedom(model);
  }
  float degrees_of_freedom(const TimeModel& model) const {
    return model.steadiness + static_cast<float>(std::max(count - 1, 0));
  }
};

// Fits one sitting after another, and keeps its buffers between them.
class TimeFitter {
 public:
  // Leaves out the items marked in `held_out`, which may be empty.
  TimeFit fit(const TimeModel& model, const Responses& responses, std::size_t sitting, const Mask& held_out);

  // By response, counted from the sitting's first.
  Eigen::ArrayXf deviation;  // log time less the item's mean and the sitting's pace; NaN without either
  Eigen::ArrayXf limited;    // the same, limited so that one break or one slip cannot rule the fit
  Eigen::ArrayXf weight;     // the item's precision where the time was used, and otherwise 0
  std::vector<const float*> information;

 private:
  Eigen::ArrayXf limits_;
  std::vector<const float*> used_;
};

}  // namespace forensics
