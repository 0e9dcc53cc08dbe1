#include "core/report/packed_responses.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/common/error.hpp"

namespace forensics {
namespace {

bool same(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

Responses one_sitting() {
  return {.item_count = 2'000'000'001,
          .start = {0, 4},
          .item = {0, 7, 300, 2'000'000'000},
          .score = {1, kUnanswered, 0, 1},
          .log_time = {2, kNoTime, -0.1F, kNoTime},
          .choice = {},
          .position = {},
          .points = {NAN, NAN, 0.5F, 3}};
}

TEST(PackedResponses, ComeBackExactly) {
  const Responses given = one_sitting();
  std::string bytes;
  append_packed(given, 0, bytes);
  const Responses back = unpack_responses(bytes);
  EXPECT_EQ(back.item, given.item);
  EXPECT_EQ(back.score, given.score);
  EXPECT_TRUE(std::ranges::equal(back.log_time, given.log_time, same));
  EXPECT_TRUE(std::ranges::equal(back.points, given.points, same));
}

// Stored values must stay readable.
TEST(PackedResponses, HaveAFixedForm) {
  std::string bytes = "kept";
  append_packed(one_sitting(), 0, bytes);
  EXPECT_TRUE(bytes.starts_with(std::string("kept\x06\0\0\0\x40\x70", 10)));
}

TEST(PackedResponses, DamageIsAnError) {
  EXPECT_EQ(unpack_responses("").size(), 0);
  for (const char* bytes : {"\x06\x01", "\x80", "\x03", "\x80\x80\x80\x80\x80\x01", "\xf1\xff\xff\xff\x7f"}) {
    EXPECT_THROW(unpack_responses(bytes), Error);
  }
}

}  // namespace
}  // namespace forensics
