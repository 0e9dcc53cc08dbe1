// Each sitting uses a leak or not, and each item is in it or not. Belief propagation finds both.
#pragma once

#include "core/common/padding.hpp"
#include "core/leaks/search.hpp"

namespace forensics {

// All starts run side by side, one in each lane of a vector.
inline constexpr int kStarts = kWidestVector;
inline constexpr float kUsualListShare = 0.2F;
// A product of this many ratios, none above the largest, stays inside single precision.
inline constexpr int kSafeFactors = 16;
inline constexpr float kLargestRatio = 200;

using Starts = Eigen::Array<float, kStarts, 1>;

struct Beliefs {
  std::vector<Starts> listed;  // by item
  std::vector<Starts> item_log_ratio;
  std::vector<Starts> use;  // by sitting
  Starts list_share = Starts::Constant(kUsualListShare);
  Starts user_share = Starts::Constant(kUsualUserShare);
  Starts evidence = Starts::Zero();
};

// `ratios` is by response. `scores` has a row for each start, and is high for the items that it starts from.
// One proposal a start.
std::vector<Proposal> fit_two_way_mixture(const Responses& responses, const std::vector<float>& ratios,
                                          const Eigen::MatrixXf& scores);

}  // namespace forensics
