#include "core/analysis/decisions.hpp"

#include <gtest/gtest.h>

#include "core/common/random.hpp"

namespace forensics {
namespace {

Evidence line_of(const std::string& name, std::vector<double> p, double weight = 1, bool can_flag = true) {
  for (double& value : p) value = std::log(value);
  return {name, std::move(p), [name](std::size_t /*row*/) { return name; }, weight, can_flag};
}

TEST(QValues, MatchRsAdjustment) {
  // p.adjust(c(0.01, 0.04, NA, 0.03, 0.5), "BH")
  const std::vector<double> q = q_values(line_of("", {0.01, 0.04, kNaN, 0.03, 0.5}).log_p);
  EXPECT_NEAR(q[0], 0.04, 1e-12);
  EXPECT_NEAR(q[1], 0.16 / 3, 1e-12);
  EXPECT_TRUE(std::isnan(q[2]));
  EXPECT_NEAR(q[3], 0.16 / 3, 1e-12);
  EXPECT_NEAR(q[4], 0.5, 1e-12);
}

TEST(Decide, CombinesIndependentLinesIntoAUniformPValue) {
  constexpr std::size_t kRows = 20000;
  Random random(1);
  std::vector<Evidence> lines;
  for (const double weight : {1.0, 4.0, 2.0}) {
    std::vector<double> p(kRows);
    for (double& value : p) value = random.uniform();
    lines.push_back(line_of("line", p, weight));
  }
  const std::vector<Verdict> verdicts = decide(lines, std::vector<const char*>(kRows), 0.01);
  for (const double level : {0.01, 0.2, 0.8}) {
    const auto below =
        std::ranges::count_if(verdicts, [=](const Verdict& v) { return v.log_p < std::log(level); });
    EXPECT_NEAR(below, level * kRows, 4 * std::sqrt(level * (1 - level) * kRows));
  }
}

TEST(Decide, LetsALineThatCannotFlagRankAndWatchOnly) {
  const std::vector<Verdict> verdicts =
      decide({line_of("leak", {1e-9, 0.5, 0.5, 1e-9}), line_of("speed", {1e-20, 1e-20, 0.5, 0.5}, 1, false)},
             {nullptr, nullptr, nullptr, "no data"}, 0.01);
  EXPECT_EQ(verdicts[0].status, Status::kFlagged);
  EXPECT_EQ(verdicts[0].reason, "leak");
  EXPECT_EQ(verdicts[1].status, Status::kWatch);
  EXPECT_EQ(verdicts[1].reason, "speed");
  EXPECT_NEAR(verdicts[1].log_p, std::log(2e-20), 1e-9);
  EXPECT_NEAR(verdicts[1].q_value, 0.5, 1e-12);
  EXPECT_EQ(verdicts[2].status, Status::kClear);
  EXPECT_EQ(verdicts[3].status, Status::kNotAssessable);
  EXPECT_EQ(verdicts[3].reason, "no data");
}

TEST(Decide, KeepsEvidenceApartWhereThePValueUnderflows) {
  Evidence line = line_of("leak", {1, 1});
  line.log_p = {-2000, -2001};
  const std::vector<Verdict> verdicts = decide({line}, {nullptr, nullptr}, 0.01);
  EXPECT_DOUBLE_EQ(verdicts[0].log_p - verdicts[1].log_p, 1);
}

}  // namespace
}  // namespace forensics
