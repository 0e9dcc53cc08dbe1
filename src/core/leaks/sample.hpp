// The sittings that models are learned from and leaks are sought in. A small exam is taken whole. From a
// large one, a random draw shows the common leaks and the most suspicious sittings show the rare ones.
#pragma once

#include "core/data/responses.hpp"

namespace forensics {

struct Sample {
  Responses responses;
  std::vector<std::uint32_t> origin;  // by sitting, its number in the exam
  Mask is_drawn;                      // at random, so that it may stand for the exam
  Mask is_reference;
};

// The random draw, in which the reference has up to half of the room.
Mask draw_sittings(const Responses& responses, const Mask& is_reference);

// The drawn sittings and the most suspicious of the rest. Without `suspicion`, the drawn ones alone.
Sample take_sample(const Responses& responses, const Mask& is_reference, const Mask& drawn,
                   const std::vector<float>& suspicion);

}  // namespace forensics
