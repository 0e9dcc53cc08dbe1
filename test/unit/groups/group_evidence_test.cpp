#include "core/groups/group_evidence.hpp"

#include <gtest/gtest.h>

#include "core/analysis/analysis.hpp"
#include "core/common/random.hpp"
#include "support/shared_data.hpp"

namespace forensics {
namespace {

// One sitting a person, with no evidence yet, in groups of these sizes.
struct Cohort {
  explicit Cohort(const std::vector<std::size_t>& sizes) {
    Grouping& grouping = exam.groups.emplace_back();
    for (std::uint32_t g = 0; g < sizes.size(); ++g) {
      grouping.names.push_back(std::to_string(g));
      grouping.of_sitting.insert(grouping.of_sitting.end(), sizes[g], g);
    }
    const std::size_t count = grouping.of_sitting.size();
    exam.examinee.resize(count);
    std::iota(exam.examinee.begin(), exam.examinee.end(), 0);
    exam.is_reference.resize(count);
    lines = {{.name = "leak", .log_p = std::vector<double>(count), .explain = {}}};
    sittings.assign(count, {Status::kClear, 0, 1, ""});
  }

  void mark(std::size_t first, std::size_t count, double p) {
    std::fill_n(&lines[0].log_p[first], count, std::log(p));
  }
  std::vector<GroupResult> test() const { return test_groups(exam, lines, sittings, 0.01); }

  Exam exam;
  std::vector<Evidence> lines;
  std::vector<Verdict> sittings;
};

bool flags_any(const std::vector<GroupResult>& groups) {
  return std::ranges::any_of(groups,
                             [](const GroupResult& g) { return g.verdict.status == Status::kFlagged; });
}

// A tenth of the people have real evidence, but it is spread over the groups at random.
TEST(Groups, HoldTheErrorRateAtEverySize) {
  constexpr int kRuns = 1000;
  const std::vector<std::size_t> sizes{3, 3, 4, 5, 8, 20, 100, 500, 2000};
  Cohort cohort(sizes);
  Random random(1);
  std::vector<double> small_p(sizes.size());
  double runs_with_flag = 0;
  for (int run = 0; run < kRuns; ++run) {
    for (double& log_p : cohort.lines[0].log_p)
      log_p = std::log(random.uniform()) * (random.chance(0.1) ? 8 : 1);
    const std::vector<GroupResult> groups = cohort.test();
    runs_with_flag += flags_any(groups);
    for (std::size_t g = 0; g < sizes.size(); ++g) small_p[g] += groups[g].verdict.log_p <= std::log(0.05);
  }
  for (const double count : small_p) EXPECT_LE(count / kRuns, 0.06);
  EXPECT_GE(small_p.back() / kRuns, 0.02);
  EXPECT_LE(runs_with_flag / kRuns, 0.015);
}

TEST(Groups, FindAFewStrongCasesOrManyWeakOnes) {
  Cohort cohort({4, 200, 2000, 2000});
  Random random(2);
  for (double& log_p : cohort.lines[0].log_p) log_p = std::log(random.uniform());
  cohort.mark(0, 3, 1e-6);
  cohort.mark(4, 40, 0.05);
  const std::vector<GroupResult> groups = cohort.test();
  EXPECT_EQ(groups[0].verdict.status, Status::kFlagged);
  EXPECT_TRUE(groups[0].verdict.reason.starts_with("3 of its 4 people have leak evidence"));
  EXPECT_EQ(groups[1].verdict.status, Status::kFlagged);
  EXPECT_EQ(groups[2].verdict.status, Status::kClear);
}

TEST(Groups, OnePersonsRetakesAreNoPattern) {
  Cohort cohort({8, 2000});
  cohort.mark(0, 5, 1e-9);
  cohort.mark(100, 1, 1e-9);
  EXPECT_TRUE(flags_any(cohort.test()));
  std::fill_n(cohort.exam.examinee.begin(), 5, 0);
  EXPECT_EQ(cohort.test()[0].people_tested, 4);
  EXPECT_EQ(cohort.test()[0].verdict.status, Status::kClear);
}

TEST(Groups, SpeedAloneEarnsAWatch) {
  Cohort cohort({20, 2000});
  cohort.mark(0, 20, 1e-9);
  cohort.lines[0].can_flag = false;
  EXPECT_EQ(cohort.test()[0].verdict.status, Status::kWatch);
}

TEST(Groups, TooLittleDataIsNeverClear) {
  EXPECT_EQ(Cohort({2, 50, 50}).test()[0].verdict.status, Status::kNotAssessable);
  EXPECT_EQ(Cohort({50}).test()[0].verdict.status, Status::kNotAssessable);
  Cohort cohort({50, 50, 50});
  std::fill_n(cohort.exam.is_reference.begin(), 50, 1);
  EXPECT_EQ(cohort.test()[0].verdict.status, Status::kNotAssessable);
  EXPECT_EQ(cohort.test()[1].verdict.status, Status::kClear);
}

TEST(Groups, RealCentresAndSchoolsDealtAtRandomAreNotFlagged) {
  SKIP_WITHOUT_SHARED_DATA();
  constexpr int kRuns = 300;
  Exam exam = shared_exam("licensure");
  const Analysis analysis = analyze(exam, calibrate(exam.responses, {}));
  const SharedTable people("data/licensure/examinees.csv");
  for (const char* column : {"centre", "school"}) {
    Grouping& grouping = exam.groups.emplace_back();
    std::map<std::string, std::uint32_t> numbers;
    for (const std::string& name : people.text(column)) {
      grouping.of_sitting.push_back(numbers.try_emplace(name, numbers.size()).first->second);
    }
    grouping.names.resize(numbers.size());
  }
  Random random(3);
  double runs_with_flag = 0;
  for (int run = 0; run < kRuns; ++run) {
    const std::vector<std::uint32_t> order = random.sample(exam.examinee.size(), exam.examinee.size());
    for (Grouping& grouping : exam.groups) {
      const std::vector<std::uint32_t> before = grouping.of_sitting;
      for (std::size_t s = 0; s < order.size(); ++s) grouping.of_sitting[s] = before[order[s]];
    }
    runs_with_flag += flags_any(test_groups(exam, analysis.findings.sittings, analysis.sittings, 0.01));
  }
  EXPECT_LE(runs_with_flag / kRuns, 0.02);
}

}  // namespace
}  // namespace forensics
