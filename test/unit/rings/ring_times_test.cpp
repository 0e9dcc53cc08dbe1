#include "core/rings/ring_times.hpp"

#include <gtest/gtest.h>

#include "core/common/random.hpp"
#include "core/simulation/simulator.hpp"

namespace forensics {
namespace {

constexpr std::size_t kItems = 100;
constexpr std::uint32_t kMembers = 10;
constexpr std::uint32_t kUsers = 500;  // the members first
constexpr std::uint32_t kSittings = 2500;

struct Scores {
  double user_mean = 0;
  double honest_mean = 0;
  double honest_variance = 0;
};

// Everyone seems to have taken 30% of the answers, but only the users' times follow.
Scores scores_of(double saving, double profile_sd) {
  const Simulation simulation = simulate({.examinees = kSittings, .items = kItems});
  const Answers answers(simulation.exam, code_options(simulation.exam.responses),
                        simulation.item_parameters());
  Random random(1);
  std::vector<double> profile(kItems);
  for (double& value : profile) value = random.normal(0, profile_sd);
  std::vector<float> residuals;
  std::vector<MemberTimes> sittings;
  for (std::uint32_t s = 0; s < kSittings; ++s) {
    MemberTimes& sitting = sittings.emplace_back(MemberTimes{s, {}});
    for (const double shared : profile) {
      const float taken = sitting.taken.emplace_back(random.chance(0.3));
      residuals.push_back(random.normal(s < kUsers ? shared - saving * (taken - 0.3) : 0));
    }
  }

  const RingTimes times(answers, TimeProfiles(residuals), std::span(sittings).first(kMembers));
  Scores scores;
  for (std::uint32_t s = 0; s < kSittings; ++s) {
    const double z = times.likeness(sittings[s], s < kMembers);
    if (s < kUsers) {
      scores.user_mean += z / kUsers;
    } else {
      scores.honest_mean += z / (kSittings - kUsers);
      scores.honest_variance += z * z / (kSittings - kUsers);
    }
  }
  return scores;
}

TEST(RingTimes, AreStandardNormalForHonestSittings) {
  const Scores scores = scores_of(0.5, 0.3);
  EXPECT_NEAR(scores.honest_mean, 0, 0.08);
  EXPECT_NEAR(scores.honest_variance, 1, 0.1);
}

// With the true saving known, the mean would be 0.5 sqrt(100 x 0.3 x 0.7) = 2.3.
TEST(RingTimes, LoseLittleToEstimatingTheSaving) { EXPECT_GT(scores_of(0.5, 0).user_mean, 2); }

// Ten members give a profile of SD 0.4 a reliability of 1.6 / 2.6, so the mean is near 4 sqrt(0.62) = 3.1.
TEST(RingTimes, FindAProfileThatTheKeyDoesNotExplain) { EXPECT_NEAR(scores_of(0, 0.4).user_mean, 3.1, 0.6); }

}  // namespace
}  // namespace forensics
