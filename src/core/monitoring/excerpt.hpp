// One sitting's scores and times, without its ids. Only a bounded number ever leave their server.
#pragma once

#include <algorithm>
#include <span>

#include "core/data/responses.hpp"

namespace forensics {

struct Excerpt {
  static constexpr int kMembers = 4;
  struct Answer {
    static constexpr int kMembers = 4;
    std::uint32_t item = 0;
    std::int8_t score = kUnanswered;
    float log_time = kNoTime;
    float points = NAN;
  };

  std::uint32_t number = 0;
  std::uint64_t digest = 0;
  float suspicion = 0;
  std::vector<Answer> answers;
};

// `places` gives each item's number in the excerpt.
std::vector<Excerpt::Answer> answers_of(const Responses& responses, std::size_t sitting,
                                        const std::vector<std::uint32_t>& places);

Responses responses_of(std::span<const Excerpt> excerpts, std::size_t item_count);
void append(std::span<const Excerpt> excerpts, Responses& responses);

// Room for the sittings that leaks are sought among. It bounds the cost of a search and what a shard sends.
inline constexpr std::size_t kSuspectAnswers = 40'000;

// Keeps the most suspicious that fill the room, the worst first. Doing so on each shard and then on what they
// kept gives the same as doing it once. `size_of` gives the number of answers.
template <typename Size>
void keep_suspects(std::vector<Excerpt>& excerpts, Size size_of) {
  std::ranges::sort(excerpts, {}, [](const Excerpt& e) { return std::pair(-e.suspicion, e.number); });
  std::size_t kept = 0;
  for (std::size_t answers = 0; kept < excerpts.size() && answers < kSuspectAnswers; ++kept)
    answers += size_of(excerpts[kept]);
  excerpts.resize(kept);
}

}  // namespace forensics
