// Tests sittings on a key that their own answers had no part in.
#pragma once

#include "core/rings/key_score.hpp"
#include "core/rings/search.hpp"

namespace forensics {

// By sitting, on a key from outside the exam.
std::vector<KeyScore> score_on_key(const FittedAnswers& fitted, const Key& key);

// By sitting, on a group's key. Members are tested on the key that the search finds without them. In a large
// exam, sittings far from the key are not tested.
std::vector<KeyScore> score_on_group(const FittedAnswers& fitted, TimeProfiles times,
                                     const RingSearch& search, const Group& group);

}  // namespace forensics
