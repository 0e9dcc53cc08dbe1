// An exam's responses in memory: one run of responses a sitting, so that cost follows their number and
// not sittings x items.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace forensics {

inline constexpr std::int8_t kUnanswered = -1;
inline constexpr float kNoTime = std::numeric_limits<float>::quiet_NaN();
inline constexpr std::uint8_t kNoChoice = 255;

// One yes or no for each sitting, or for each item.
using Mask = std::vector<std::uint8_t>;

struct Responses {
  std::size_t item_count = 0;
  // Sitting s owns the responses start[s] .. start[s + 1] - 1, in rising order of item.
  std::vector<std::uint32_t> start{0};

  std::vector<std::uint32_t> item;
  std::vector<std::int8_t> score;       // 0, 1 or kUnanswered
  std::vector<float> log_time;          // log seconds; kNoTime if unusable, untimed or unanswered
  std::vector<std::uint8_t> choice;     // the option's number within its item; empty without options
  std::vector<std::uint16_t> position;  // order of presentation in the sitting, from 0; empty if unknown
  // Empty without partial credit. With it, score is 1 for full credit only, and this is NaN if unanswered.
  std::vector<float> points;

  std::size_t size() const { return item.size(); }
  std::size_t sitting_count() const { return start.size() - 1; }
  std::uint32_t begin(std::size_t sitting) const { return start[sitting]; }
  std::uint32_t end(std::size_t sitting) const { return start[sitting + 1]; }
  std::span<const std::uint32_t> items_of(std::size_t sitting) const {
    return {item.data() + begin(sitting), item.data() + end(sitting)};
  }
  bool answered(std::size_t response) const { return score[response] != kUnanswered; }
  std::size_t answer_count(std::size_t sitting) const {
    return end(sitting) - begin(sitting) -
           std::count(score.data() + begin(sitting), score.data() + end(sitting), kUnanswered);
  }
  bool timed(std::size_t response) const { return !std::isnan(log_time[response]); }

  void set_aside(std::size_t response) {
    score[response] = kUnanswered;
    log_time[response] = kNoTime;
  }
};

}  // namespace forensics
