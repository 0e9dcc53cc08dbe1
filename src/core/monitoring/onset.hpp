// When a leak began: the point at which its users' share of the sittings steps up.
#pragma once

#include <vector>

#include "core/common/distributions.hpp"

namespace forensics {

struct DatedUse {
  double taken_at;
  bool is_user;
};

// Both are NaN without a user.
struct Onset {
  static constexpr int kMembers = 2;
  double likeliest = kNaN;
  double earliest = kNaN;  // that is at least a twentieth as likely
};

Onset estimate_onset(std::vector<DatedUse> sittings);

}  // namespace forensics
