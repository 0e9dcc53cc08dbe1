// What a ring's members have in common in their times:
//
//   time residual = -saving x (chance that the answer was taken from the key) + profile[item] + noise.
//
// A few members tell the one saving far better than a profile over all the items, so the profile keeps only
// as much of their mean as they agree on.
#pragma once

#include "core/similarity/answers.hpp"
#include "core/similarity/time_profile.hpp"

namespace forensics {

struct MemberTimes {
  std::uint32_t sitting;
  std::vector<float> taken;  // from chances_taken, on a key that the sitting had no part in
};

class RingTimes {
 public:
  RingTimes(const Answers& answers, TimeProfiles times, std::span<const MemberTimes> members);

  // How well these times follow the ring's, as a normal score. They are taken given the answers, so for an
  // honest sitting it is independent of how those agree with the key. NaN with too few times.
  double likeness(const MemberTimes& tested, bool is_member) const;

 private:
  struct ItemSums {
    double count = 0;
    double total = 0;
  };

  // Calls visit(item, residual, centred chance of having been taken) on each timed answer.
  template <typename Visit>
  void for_each_time(const MemberTimes& member, Visit visit) const;

  const Answers& answers_;
  TimeProfiles times_;
  double saving_ = 0;
  double profile_variance_ = 0;  // over that of the noise
  std::vector<ItemSums> items_;  // of what the saving leaves
};

}  // namespace forensics
