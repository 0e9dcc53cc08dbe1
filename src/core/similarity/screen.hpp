// Counts the matching answers of many pairs at once, 64 items to a word.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/similarity/answers.hpp"

namespace forensics {

// Some sittings' answers as bit planes: one says which items were answered, and the rest hold the code.
struct AnswerBits {
  static constexpr std::size_t kMostLanes = 8;
  static constexpr std::size_t kMostPlanes = 4;

  AnswerBits(const Answers& answers, std::span<const std::uint32_t> sittings, std::size_t most_codes);

  std::size_t size;
  std::size_t stride;  // the size, padded to whole vectors
  std::size_t words;
  std::size_t planes;
  std::vector<std::uint64_t> bits;  // by word, then plane, then sitting
};

struct ScreenRule {
  // By number of common items: the matches that a pair needs for the exact test.
  std::vector<std::int64_t> critical_matches;
  // The wrong matches that a pair needs to be considered as the seed of a ring.
  std::int64_t seed_wrong_matches;
};

struct ScreenHit {
  std::uint32_t column;
  int common;
  int matches;
  bool may_be_significant;
  bool may_be_seed;
};

// Replaces `hits` with the sittings of `columns` that meet either rule with one sitting of `rows`.
void screen_row(const AnswerBits& rows, std::size_t row, const AnswerBits& columns, const ScreenRule& rule,
                std::vector<ScreenHit>& hits);

}  // namespace forensics
