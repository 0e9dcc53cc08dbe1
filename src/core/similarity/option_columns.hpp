// The option model on all of one sitting's items at once.
#pragma once

#include "core/common/padding.hpp"
#include "core/similarity/option_model.hpp"

namespace forensics {

// The traits, and then the lean: how far a sitting follows a boost to some options' logits.
inline constexpr int kDimensions = kTraits + 1;
using Position = Eigen::Matrix<float, kDimensions, 1>;

inline Position without_lean(const Traits& traits) { return (Position() << traits, 0).finished(); }

// Of a log-likelihood, at one position.
struct Derivatives {
  Position gradient = Position::Zero();
  Eigen::Matrix<float, kDimensions, kDimensions> information = decltype(information)::Zero();
};

// Keeps its buffers from one sitting to the next. The model must stay as it is.
struct OptionColumns {
  // Turns to a sitting. `boost` is by option; without it, the lean has no effect.
  void take(const OptionModel& model, const Answers& answers, std::size_t sitting,
            std::span<const float> boost = {});

  // Fills in `p` and `chance`.
  void predict(const Position& at);

  // Both at the position last predicted. `weights` is by response; if it is empty, all are 1.
  double log_likelihood() const;
  Derivatives derivatives(std::span<const float> weights = {});

  // By response, counted from the sitting's first.
  std::array<FloatColumn, kMostCodes> p;  // by code, up to code_count; 0 where the answer is not compared
  FloatColumn chance;                     // of the answer given; 1 where it is not compared
  std::size_t code_count = 0;

  // For the kernels. A right answer's logit is 0.
  struct WrongOption {
    FloatColumn intercept;
    std::array<FloatColumn, kDimensions> slopes;
  };
  std::array<WrongOption, kMostCodes> wrong;  // by code, from 1
  std::vector<std::uint32_t> items;
  std::vector<std::int8_t> codes;  // negative where the answer is not compared
  FloatColumn weight;
  bool leans = false;
};

}  // namespace forensics
