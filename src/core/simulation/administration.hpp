// Gives a simulated test to one sitting after another.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/simulation/population.hpp"

namespace forensics {

// How a response came about.
enum class Behaviour : std::uint8_t { kRegular, kPreknowledge, kGuess, kHurry, kMemory, kOmit };

struct SimulatedResponse {
  std::uint32_t item = 0;
  std::uint16_t position = 0;
  std::uint8_t choice = 0;
  bool correct = false;
  Behaviour behaviour = Behaviour::kRegular;
  double log_time = 0;
};

using SittingHandler = std::function<void(const TrueSitting&, std::span<const SimulatedResponse>)>;

// Hands over each sitting's responses, in rising order of item.
void administer(const ExamDesign& design, std::span<const TrueItem> items,
                std::span<const TrueSitting> sittings, const SittingHandler& on_sitting);

}  // namespace forensics
