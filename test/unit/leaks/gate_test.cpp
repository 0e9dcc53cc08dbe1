#include "core/leaks/gate.hpp"

#include <gtest/gtest.h>

namespace forensics {
namespace {

constexpr Credentials kLeak{.evidence = 50,
                            .separation = 40,
                            .strength = 2.5,
                            .lead = 2.5,
                            .ease = 2.5,
                            .users = 30,
                            .honest = 570,
                            .items = 20,
                            .monitored_share = 0.05};

template <typename Change>
bool is_leak_with(Change change) {
  Credentials credentials = kLeak;
  change(credentials);
  return credentials.is_leak();
}

TEST(Gate, NeedsEveryBarCleared) {
  EXPECT_TRUE(kLeak.is_leak());
  EXPECT_FALSE(is_leak_with([](auto& block) { block.evidence = 5; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.separation = 5; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.strength = 1; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.lead = 1; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.users = 2; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.honest = 10; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.reference_share = 0.03; }));
  EXPECT_FALSE(is_leak_with([](auto& block) { block.evidence = kNaN; }));
}

TEST(Gate, TakesAShortListOnlyOnAReferencesWord) {
  EXPECT_FALSE(is_leak_with([](auto& block) { block.items = 5; }));
  EXPECT_TRUE(is_leak_with([](auto& block) {
    block.items = 5;
    block.novelty = 20;
  }));
}

TEST(Gate, WantsALargeGroupToFindItsItemsPlainlyEasy) {
  EXPECT_TRUE(is_leak_with([](auto& block) { block.ease = 0; }));
  EXPECT_FALSE(is_leak_with([](auto& block) {
    block.ease = 0;
    block.monitored_share = 0.7;
  }));
}

}  // namespace
}  // namespace forensics
