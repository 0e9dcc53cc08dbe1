// One sitting's responses, padded to whole vectors with unanswered ones.
#pragma once

#include <algorithm>
#include <span>

#include "core/common/padding.hpp"
#include "core/data/responses.hpp"

namespace forensics {

struct SittingColumns {
  // `held_out` is by item, and may be empty. Returns whether the items differ from the last sitting's. On a
  // fixed form they never do, and what was gathered for them can stay.
  bool take(const Responses& responses, std::size_t sitting, const Mask& held_out) {
    const std::size_t first = responses.begin(sitting);
    const std::span now = responses.items_of(sitting);
    const bool differs = !std::ranges::equal(now, items);
    if (differs) {
      items.assign(now.begin(), now.end());
      score.assign(padded(now.size()), kUnanswered);
      log_time.assign(score.size(), kNoTime);
    }
    std::copy_n(responses.score.data() + first, now.size(), score.data());
    std::copy_n(responses.log_time.data() + first, now.size(), log_time.data());
    is_held_out.assign(score.size(), 0);
    if (!held_out.empty()) {
      const std::uint8_t* marks = held_out.data();
      std::ranges::transform(now, is_held_out.data(), [marks](std::uint32_t item) { return marks[item]; });
    }
    return differs;
  }

  std::size_t padded_size() const { return score.size(); }

  std::vector<std::uint32_t> items;  // not padded
  std::vector<std::int8_t> score;
  FloatColumn log_time;
  std::vector<std::int8_t> is_held_out;
};

}  // namespace forensics
