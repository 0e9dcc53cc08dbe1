#include "core/statistics/summary_format.hpp"

#include <gtest/gtest.h>

#include "core/common/checksum.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "support/damage.hpp"

namespace forensics {
namespace {

constexpr std::array kEncodings{Encoding::kText, Encoding::kBinary};

std::vector<std::pair<SummaryKind, std::vector<double>>> examples() {
  return {{SummaryKind::kTrials, {2, 0.1, 1, 5e-324, 1.0 / 3}},
          {SummaryKind::kItem, {0.05, 0.01, normal_quantile(0.05), 1, 2, -3.7, 0.25, 0.5, 0.75}},
          {SummaryKind::kTimes, {0, 1, 3.2, 0, 1, 40, 2.9, 11.5}}};
}

TEST(SummaryFormat, KeepsEveryBit) {
  for (const auto& [kind, numbers] : examples()) {
    for (const Encoding encoding : kEncodings) {
      EXPECT_EQ(decode_summary(kind, encode_summary(kind, numbers, encoding), encoding), numbers);
    }
  }
}

// Stored summaries must stay readable. The checksum is zlib's.
TEST(SummaryFormat, VersionOneIsFixed) {
  EXPECT_EQ(encode_summary(SummaryKind::kTrials, std::array{1.0, 0.5, 0.25}, Encoding::kText),
            "trial_summary v1 1 0.5 0.25 8b13d554");
}

TEST(SummaryFormat, RefusesRandomDamage) {
  Random random(1);
  for (const auto& [kind, numbers] : examples()) {
    for (const Encoding encoding : kEncodings) {
      const std::string intact = encode_summary(kind, numbers, encoding);
      for (int round = 0; round < 2000; ++round) {
        EXPECT_THROW(decode_summary(kind, damage(intact, random), encoding), Error);
      }
    }
  }
}

// Whether the bytes were read. If so, they must give numbers that can be stored and read again.
bool is_read(SummaryKind kind, const std::string& content, Encoding encoding) {
  std::vector<double> numbers;
  try {
    numbers = decode_summary(kind, content + checksum(content), encoding);
  } catch (const Error&) {
    return false;
  }
  EXPECT_EQ(decode_summary(kind, encode_summary(kind, numbers, encoding), encoding), numbers);
  return true;
}

TEST(SummaryFormat, ParsesRandomDamageUnderARightChecksum) {
  constexpr int kRounds = 2000;
  Random random(2);
  for (const auto& [kind, numbers] : examples()) {
    for (const Encoding encoding : kEncodings) {
      std::string content = encode_summary(kind, numbers, encoding);
      content.resize(content.size() - kChecksumSize);
      int read = 0;
      for (int round = 0; round < kRounds; ++round) read += is_read(kind, damage(content, random), encoding);
      EXPECT_GT(read, 0);
      EXPECT_LT(read, kRounds / 2);
    }
  }
}

void expect_refused(SummaryKind kind, const std::vector<double>& numbers) {
  EXPECT_THROW(decode_summary(kind, encode_summary(kind, numbers, Encoding::kBinary), Encoding::kBinary),
               Error)
      << encode_summary(kind, numbers, Encoding::kText);
}

TEST(SummaryFormat, RefusesImpossibleNumbersUnderARightChecksum) {
  for (const auto& [kind, numbers] : examples()) {
    for (std::size_t at = 0; at < numbers.size(); ++at) {
      for (const double bad : {kNaN, kInfinity, -kInfinity}) {
        std::vector<double> changed = numbers;
        changed[at] = bad;
        expect_refused(kind, changed);
      }
    }
    expect_refused(kind, {numbers[0]});
  }
  expect_refused(SummaryKind::kTrials, {0.5, 0.5});
  expect_refused(SummaryKind::kItem, {0.05, 0.05, normal_quantile(0.05), 1, 0, 0, 0.5});
  expect_refused(SummaryKind::kTimes, {1, 2, 3, 1, 0, 2, 3, 1});
  expect_refused(SummaryKind::kTimes, {1, 1, 3, 1});
}

}  // namespace
}  // namespace forensics
