#include <gtest/gtest.h>

#include "core/common/error.hpp"
#include "core/monitoring/baseline.hpp"
#include "core/monitoring/formats.hpp"

namespace forensics {
namespace {

Memory some_memory() {
  Memory memory;
  memory.open_from = 1.5e9;
  memory.items["a"].settled.shift.add(0.5F, 1, -2);
  memory.items["a"].lowest["shift"] = {-3, 1e9, 4, "A reason."};
  memory.leaks.push_back({.list = {.items = {"a", ""}}});
  memory.leaks[0].wagers["a"].add_day(3, 2, 1, 100, 365);
  return memory;
}

TEST(Archive, WritesTheStatedForm) {
  // The checksum is zlib's CRC-32 of the eleven bytes before it.
  EXPECT_EQ(to_bytes(std::vector<std::int16_t>{1, -2, 258}),
            std::string("\1\3\0\0\0\1\0\xfe\xff\2\1", 11) + "177201e7");
}

TEST(Archive, ReadsBackWhatItWrote) {
  const std::string bytes = to_bytes(some_memory());
  const auto memory = from_bytes<Memory>(bytes);
  EXPECT_EQ(memory.items.at("a").lowest.at("shift").reason, "A reason.");
  EXPECT_TRUE(std::isnan(memory.leaks.at(0).flagged_at));
  EXPECT_EQ(to_bytes(memory), bytes);
}

TEST(Archive, RefusesEveryDamagedByte) {
  const std::string bytes = to_bytes(some_memory());
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] ^= 4;
    EXPECT_THROW(from_bytes<Memory>(damaged), Error) << at;
  }
}

TEST(Archive, RefusesAWrongLengthUnderARightChecksum) {
  const std::string body(unseal(to_bytes(some_memory())));
  for (std::size_t size = 0; size < body.size(); ++size)
    EXPECT_THROW(from_bytes<Memory>(seal(body.substr(0, size))), Error) << size;
  EXPECT_THROW(from_bytes<Memory>(seal(body + ' ')), Error);
  EXPECT_THROW(from_bytes<Names>(seal("\xff\xff\xff\xff")), Error);
}

}  // namespace
}  // namespace forensics
