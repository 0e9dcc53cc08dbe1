// How honest examinees spend their time:
//
//   log time = mean[item][score] + slowness + loadings[item] . factors + noise.
//
// Slowness (minus the paper's tau) is left free, so that no overall pace is odd. The factors are standard
// normal and stand for whatever else honest times share, such as reading length or position in the test.
#pragma once

#include <Eigen/Core>
#include <array>
#include <vector>

#include "core/data/responses.hpp"
#include "core/honest/matrix_rows.hpp"

namespace forensics {

inline constexpr int kLatents = 8;  // slowness, then the factors
using Latent = Eigen::Matrix<float, kLatents, 1>;
using LatentMatrix = Eigen::Matrix<float, kLatents, kLatents>;

static_assert(LatentMatrix::SizeAtCompileTime == kRowSize);

// Only there to keep the matrices regular: an SD of 10 in log time rules nothing out.
inline constexpr float kSlownessPrecision = 0.01F;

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

}  // namespace forensics
