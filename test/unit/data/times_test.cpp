#include "core/data/times.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "core/common/error.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

// What the check says of lognormal times, once recorded in some way.
std::string verdict(double median, const std::function<double(double)>& record, bool declared = false) {
  Random random(1);
  std::vector<float> times(2000);
  for (float& time : times) time = static_cast<float>(record(median * std::exp(random.normal(0, 0.6))));
  try {
    check_time_scale(times, declared);
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

double as_is(double seconds) { return seconds; }

TEST(Times, AcceptsSecondsOfQuickAndSlowTests) {
  for (const double median : {2.5, 4.0, 10.0, 60.0, 600.0}) EXPECT_EQ(verdict(median, as_is), "accepted");
  EXPECT_EQ(verdict(3, [](double t) { return std::round(t); }), "accepted");
  EXPECT_EQ(verdict(60, [](double t) { return t < 45 ? -1 : t; }), "accepted") << "a code for a missing time";
}

TEST(Times, CatchesOtherUnits) {
  EXPECT_EQ(verdict(60, [](double t) { return 1000 * t; }), "response times look like milliseconds");
  EXPECT_EQ(verdict(60, [](double t) { return t / 60; }), "response times look like minutes");
}

TEST(Times, CatchesLogarithms) {
  for (const auto record :
       {+[](double t) { return std::log(t); }, +[](double t) { return std::log10(t); },
        +[](double t) { return std::log(1000 * t); }, +[](double t) { return std::log(t / 60); }}) {
    EXPECT_EQ(verdict(60, record), "response times look like logarithms");
  }
}

TEST(Times, TrustsADeclaredUnitUnlessItIsAbsurd) {
  EXPECT_EQ(verdict(7200, as_is, true), "accepted");
  EXPECT_EQ(verdict(0.7, as_is, true), "accepted");
  EXPECT_EQ(verdict(
                60, [](double t) { return t / 1000; }, true),
            "response times are not in the declared unit");
}

}  // namespace
}  // namespace forensics
