#include "core/honest/empirical_null.hpp"

#include <gtest/gtest.h>

#include "core/common/random.hpp"

namespace forensics {
namespace {

std::vector<WeightedValue> draw_student(int freedom) {
  Random random(1);
  std::vector<WeightedValue> values(20000);
  for (WeightedValue& value : values) {
    double squares = 0;
    for (int k = 0; k < freedom; ++k) squares += std::pow(random.normal(), 2);
    value = {static_cast<float>(2 + 1.5 * random.normal() / std::sqrt(squares / freedom)), 1};
  }
  return values;
}

TEST(FitStudent, RecoversLocationScaleAndTail) {
  const Student fit = fit_student(draw_student(6), 0.1);
  EXPECT_NEAR(fit.location, 2, 0.05);
  EXPECT_NEAR(fit.scale, 1.5, 0.05);
  EXPECT_NEAR(fit.degrees_of_freedom, 6, 1.5);
}

TEST(FitStudent, ClaimsNoLighterTailOrNarrowerScaleThanAllowed) {
  const Student fit = fit_student(draw_student(200), 2);
  EXPECT_EQ(fit.scale, 2);
  EXPECT_DOUBLE_EQ(fit.degrees_of_freedom, lightest_tail(20000));
}

TEST(FitStudent, IgnoresValuesWithoutWeight) {
  std::vector<WeightedValue> values = draw_student(6);
  const Student plain = fit_student(values, 0.1);
  values.resize(values.size() + 5000, {40, 0});
  EXPECT_NEAR(fit_student(values, 0.1).scale, plain.scale, 1e-4);
}

}  // namespace
}  // namespace forensics
