#include "core/honest/residuals.hpp"

#include "core/common/interrupt.hpp"
#include "core/honest/prediction.hpp"

namespace forensics {

Residuals compute_residuals(const HonestModel& model, const Responses& responses, const Mask& held_out) {
  constexpr int kFewestTimes = 5;
  Residuals residuals;
  residuals.p.resize(responses.size());
  residuals.z.resize(responses.size());
  residuals.pace.resize(responses.sitting_count());
  Prediction prediction;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    prediction.predict(model, responses, s, held_out);
    const auto sitting_of = [&](std::vector<float>& all) {
      return Eigen::ArrayXf::Map(all.data() + responses.begin(s), prediction.p.size());
    };
    sitting_of(residuals.p) = prediction.p;
    sitting_of(residuals.z) = prediction.residual / prediction.variance.sqrt();
    residuals.pace[s] = prediction.times.count < kFewestTimes ? kNoTime : prediction.times.pace;
  }
  return residuals;
}

}  // namespace forensics
