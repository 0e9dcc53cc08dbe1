// Turns pairs, rings and keys into lines of evidence, each allowing for the number of chances it had.
#pragma once

#include "core/rings/search.hpp"
#include "core/rings/similarity.hpp"

namespace forensics {

Evidence pair_line(const Answers& answers, const Calibration& calibration, const PairResults& pairs);

// Also describes each ring.
Evidence ring_line(const FittedAnswers& fitted, TimeProfiles times, const RingSearch& search,
                   std::vector<Ring>& rings);

Evidence ring_item_line(const FittedAnswers& fitted, std::span<const ItemParameters> items,
                        const RingSearch& search);

// Also gives every sitting's score on each key.
Evidence key_line(const FittedAnswers& fitted, std::span<const SuppliedKey> keys,
                  std::vector<KeyResults>& results);

}  // namespace forensics
