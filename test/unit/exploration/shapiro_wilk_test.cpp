#include "core/exploration/shapiro_wilk.hpp"

#include <gtest/gtest.h>

namespace forensics {
namespace {

struct Known {
  std::size_t size;
  double w;
  double p_value;
};

// From R's shapiro.test((1:n)^3), at each size where the approximation changes.
TEST(ShapiroWilk, AgreesWithR) {
  for (const Known known : {
           Known{3, 0.9337016575, 0.5026379306},
           Known{4, 0.9030751666, 0.4464939761},
           Known{5, 0.8857400405, 0.3361358084},
           Known{6, 0.8745466882, 0.2449376530},
           Known{11, 0.8497175652, 0.0423167430},
           Known{12, 0.8472705548, 0.0339771100},
       }) {
    std::vector<double> cubes;
    for (std::size_t k = 1; k <= known.size; ++k) cubes.push_back(k * k * k);
    const ShapiroWilk test(known.size);
    EXPECT_NEAR(test.statistic(cubes), known.w, 1e-9);
    EXPECT_NEAR(test.p_value(test.statistic(cubes)), known.p_value, 1e-8);
  }
}

TEST(ShapiroWilk, IsUndefinedWhereItDoesNotApply) {
  EXPECT_TRUE(std::isnan(ShapiroWilk(0).statistic({})));
  EXPECT_TRUE(std::isnan(ShapiroWilk(2).statistic(std::vector{1.0, 2.0})));
  EXPECT_TRUE(std::isnan(ShapiroWilk(4).statistic(std::vector(4, 1.5))));
  EXPECT_TRUE(std::isnan(ShapiroWilk(5001).p_value(0.99)));
}

}  // namespace
}  // namespace forensics
