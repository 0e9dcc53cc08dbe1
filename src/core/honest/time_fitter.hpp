// Fits the time model to one sitting, and predicts each of its times from the others.
#pragma once

#include "core/honest/sitting_columns.hpp"
#include "core/honest/time_model.hpp"

namespace forensics {

// Keeps its buffers from one sitting to the next.
struct TimeFitter {
  // The model must stay as it is.
  explicit TimeFitter(const TimeModel& model) : model(model) {}

  // Leaves out the items marked in `held_out`, which may be empty.
  void fit(const Responses& responses, std::size_t sitting, const Mask& held_out);
  // Fills in `residual` and `variance` for the sitting last fitted.
  void predict();

  // The sitting's noise variance over the model's.
  float noise() const { return (model.steadiness + misfit) / degrees_of_freedom(); }
  float degrees_of_freedom() const { return model.steadiness + static_cast<float>(std::max(count - 1, 0)); }

  // What the times say of the latents.
  Latent mean = Latent::Zero();  // with slowness counted from the pace
  LatentMatrix covariance = LatentMatrix::Zero();
  float pace = 0;  // the plain weighted mean of the deviations
  int count = 0;
  float misfit = 0;  // sum of squared standardised residuals, on count - 1 degrees of freedom
  // Whether the times used are on other items than the last sitting's. If not, the covariance is as it was.
  bool uses_other_items = true;

  // By response, counted from the sitting's first.
  FloatColumn deviation;  // log time less the item's mean and the sitting's pace; NaN without either
  FloatColumn limited;    // the same, limited so that one break or one slip cannot rule the fit
  FloatColumn weight;     // the item's precision where the time was used, and otherwise 0
  FloatColumn residual;   // log time less its prediction; negative is fast
  FloatColumn variance;   // of the residual, if there is one

  // For the kernels.
  const TimeModel& model;
  SittingColumns given;
  std::array<FloatColumn, 2> item_mean;
  std::array<FloatColumn, kLatents> loadings;
  FloatColumn precision, limit, leverage;
  std::vector<const float*> information, used_information;
  bool has_leverage = false;
};

}  // namespace forensics
