#include "core/rings/ring_times.hpp"

#include <numeric>

namespace forensics {

// The residuals are from the sitting's own pace, so only differences between its answers can show.
template <typename Visit>
void RingTimes::for_each_time(const MemberTimes& member, Visit visit) const {
  const double mean =
      std::accumulate(member.taken.begin(), member.taken.end(), 0.0) / answers_.count(member.sitting);
  const std::uint32_t begin = answers_.responses().begin(member.sitting);
  answers_.for_each(member.sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t /*code*/) {
    if (times_.at(response) != 0) visit(item, times_.at(response), member.taken[response - begin] - mean);
  });
}

RingTimes::RingTimes(const Answers& answers, TimeProfiles times, std::span<const MemberTimes> members)
    : answers_(answers), times_(times), items_(answers.responses().item_count) {
  double saved = 0;
  double taken_squares = 0;
  for (const MemberTimes& member : members) {
    for_each_time(member, [&](std::uint32_t /*item*/, double residual, double taken) {
      saved -= residual * taken;
      taken_squares += taken * taken;
    });
  }
  if (saved > 0) saving_ = saved / taken_squares;

  // The profile's variance is the mean product of two members' residuals on one item.
  double products = 0;
  double pairs = 0;
  for (const MemberTimes& member : members) {
    for_each_time(member, [&](std::uint32_t item, double residual, double taken) {
      const double left = residual + saving_ * taken;
      products += left * items_[item].total;
      pairs += items_[item].count++;
      items_[item].total += left;
    });
  }
  if (products > 0) profile_variance_ = products / pairs;
}

double RingTimes::likeness(const MemberTimes& tested, bool is_member) const {
  ProfileLikeness likeness;
  for_each_time(tested, [&](std::uint32_t item, double residual, double taken) {
    ItemSums others = items_[item];
    if (is_member) others = {others.count - 1, others.total - residual - saving_ * taken};
    const double profile = others.total * profile_variance_ / (1 + others.count * profile_variance_);
    likeness.add(residual, profile - saving_ * taken);
  });
  return likeness.z();
}

}  // namespace forensics
