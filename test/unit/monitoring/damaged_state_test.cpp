// A checksum stops accidents, but anyone can compute one. What lies behind it must be refused or be harmless.
#include <gtest/gtest.h>

#include <cstring>

#include "core/common/error.hpp"
#include "core/monitoring/formats.hpp"
#include "core/monitoring/look.hpp"
#include "core/simulation/simulator.hpp"
#include "support/damage.hpp"

namespace forensics {
namespace {

// One server, on which every sitting is new.
class LocalFeed : public Feed {
 public:
  explicit LocalFeed(const ExamDesign& design) {
    loaded_.exam = simulate(design).exam;
    for (std::size_t s = 0; s < loaded_.exam.examinee.size(); ++s) loaded_.sitting_digests.push_back(s);
  }

  const Roster& read(double from) override { return roster_ = roster_of(loaded_, from_ = from); }
  Survey survey(const Plan& plan) override {
    if (plan.task == Task::kEverything) full_plan = plan;
    return merge_surveys({forensics::survey(loaded_, from_, plan)}, plan);
  }
  Recognition recognise() override {
    return {.standing = std::vector(roster_.sittings.size(), Standing::kNew)};
  }

  Plan full_plan;

 private:
  LoadedExam loaded_;
  Roster roster_;
  double from_ = 0;
};

// Most damage moves the bytes after it and is caught early, so this mostly overwrites numbers in place.
std::string scribble(std::string bytes, Random& random) {
  if (random.index(8) == 0) return damage(std::move(bytes), random);
  const auto overwrite = [&](auto value) {
    std::memcpy(&bytes[random.index(bytes.size() - sizeof value)], &value, sizeof value);
  };
  constexpr std::array kOdd{kNaN, kInfinity, -kInfinity, 0.0, -1.0, 1e30, -1e30};
  for (int k = 0; k < 3; ++k) {
    const double odd = kOdd[random.index(kOdd.size())];
    if (random.index(2) == 0) {
      overwrite(static_cast<float>(odd));
    } else {
      overwrite(odd);
    }
  }
  return bytes;
}

class DamagedState : public testing::Test {
 protected:
  DamagedState() {
    options.look_back = 30 * kDay;
    baseline.sample.resize(5);  // or most of the damage would fall there
    adopt_leaks({{.list = {.items = {"1", "2", "3", "4", "5"}}}}, false, memory);
    take_look(feed, baseline, options, memory);
  }

  // Anything but an Error fails the test, and the sanitizers watch the rest.
  template <typename State>
  static void fuzz(const State& state, const auto& use) {
    constexpr int kRounds = 300;
    const std::string body(unseal(to_bytes(state)));
    Random random(GTEST_FLAG_GET(random_seed));  // 0 unless given
    int refused = 0;
    for (int round = 0; round < kRounds; ++round) {
      try {
        use(from_bytes<State>(seal(scribble(body, random))));
      } catch (const Error&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, kRounds / 20);
    EXPECT_LT(refused, kRounds * 3 / 4);
  }

  LocalFeed feed{{.examinees = 60, .items = 12, .reference_share = 0.5}};
  Baseline baseline =
      learn_baseline(feed, kInfinity, [](const Exam& exam) { return calibrate(exam.responses, {}); });
  LookOptions options;
  Memory memory;
};

TEST_F(DamagedState, Memory) {
  fuzz(memory, [&](Memory damaged) { take_look(feed, baseline, options, damaged); });
}

TEST_F(DamagedState, Baseline) {
  fuzz(baseline, [&](const Baseline& damaged) {
    Memory copy = memory;
    take_look(feed, damaged, options, copy);
  });
}

TEST_F(DamagedState, Request) {
  fuzz(feed.full_plan, [&](const Plan& damaged) { feed.survey(damaged); });
}

TEST_F(DamagedState, Answer) {
  const Plan plan = feed.full_plan;
  fuzz(feed.survey(plan), [&](const Survey& damaged) { block_of(merge_surveys({damaged}, plan), plan, 0); });
}

}  // namespace
}  // namespace forensics
