#include "core/honest/residuals.hpp"

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/honest/prediction.hpp"

namespace forensics {

Residuals compute_residuals(const HonestModel& model, const Responses& responses, const Mask& held_out,
                            Residuals earlier) {
  constexpr int kFewestTimes = 5;
  Residuals residuals = std::move(earlier);
  if (residuals.p.size() != responses.size()) {
    residuals.p = long_vector<float>(responses.size());
    residuals.z = long_vector<float>(responses.size());
  }
  residuals.pace.resize(responses.sitting_count());
  Prediction prediction(model);
  const TimeFitter& times = prediction.times;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    prediction.predict(responses, s, held_out);
    const auto of_sitting = [&](auto* first) {
      return Eigen::ArrayXf::Map(first, static_cast<Eigen::Index>(prediction.size()));
    };
    of_sitting(residuals.p.data() + responses.begin(s)) = of_sitting(prediction.scores.p.data());
    of_sitting(residuals.z.data() + responses.begin(s)) =
        of_sitting(times.residual.data()) / of_sitting(times.variance.data()).sqrt();
    residuals.pace[s] = times.count < kFewestTimes ? kNoTime : times.pace;
  }
  return residuals;
}

}  // namespace forensics
