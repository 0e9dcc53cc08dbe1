#include "core/common/distributions.hpp"

#include <gtest/gtest.h>

namespace forensics {
namespace {

// Expected values are from R's pnorm, pt and pchisq with log.p = TRUE.
TEST(Distributions, LogTailsHoldWhereTheProbabilityUnderflows) {
  EXPECT_NEAR(log_normal_upper_tail(2), -3.783184333682032, 1e-12);
  EXPECT_NEAR(log_normal_upper_tail(50), -1254.83136113942, 1e-9);
  EXPECT_NEAR(log_student_upper_tail(3, 7), -4.608068074213525, 1e-12);
  EXPECT_NEAR(log_student_upper_tail(90, 900), -1040.431148427317, 1e-8);
  EXPECT_NEAR(log_chi_square_upper_tail(20, 5), -6.684827300476975, 1e-12);
  EXPECT_NEAR(log_chi_square_upper_tail(4000, 171), -1651.224401820642, 1e-8);
}

TEST(Distributions, NormalScoreInvertsTheLogTail) {
  for (const double z : {-6.0, -0.3, 0.0, 1.7, 30.0, 45.0, 900.0}) {
    EXPECT_NEAR(normal_score_of_log_tail(log_normal_upper_tail(z)), z, 1e-9);
  }
}

}  // namespace
}  // namespace forensics
