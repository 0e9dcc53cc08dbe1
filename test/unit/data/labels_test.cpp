#include "core/data/labels.hpp"

#include <gtest/gtest.h>

#include <map>

#include "core/common/error.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

TEST(Labels, SortNaturally) {
  const std::vector<std::string> order{"2", "007", "7",  "10",  "99999999999999999999999",
                                       "Q", "q",   "q2", "q2b", "q10"};
  for (std::size_t a = 0; a < order.size(); ++a) {
    for (std::size_t b = 0; b < order.size(); ++b) {
      EXPECT_EQ(naturally_before(order[a], order[b]), a < b) << order[a] << " and " << order[b];
    }
  }
}

TEST(Labels, AreTrimmedAndMayBeAbsent) {
  Labels labels;
  EXPECT_EQ(labels.number("a b"), 0);
  EXPECT_EQ(labels.number("\xc2\xa0 a b\t\r"), 0);
  EXPECT_EQ(labels.number("  "), kAbsent);
  EXPECT_THROW(labels.number(std::string(1001, 'x')), Error);
}

TEST(Dictionary, NumbersKeysAsAMapWould) {
  Random random(1);
  Dictionary dictionary;
  std::map<std::string, std::size_t> expected;
  for (int k = 0; k < 50'000; ++k) {
    // Two letters, one of them a zero byte, make many keys that differ only in length or in one place.
    std::string key(random.index(20), '\0');
    for (char& letter : key) letter = random.chance(0.3) ? 'x' : '\0';
    const std::size_t number = expected.try_emplace(key, expected.size()).first->second;
    ASSERT_EQ(dictionary.number(std::string_view(key)), number);
    ASSERT_EQ(dictionary.text(number), key);
  }
}

}  // namespace
}  // namespace forensics
