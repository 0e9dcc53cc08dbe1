#include "core/statistics/compound_binomial.hpp"

#include <gtest/gtest.h>

#include <boost/math/distributions/binomial.hpp>
#include <numeric>

#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/random.hpp"
#include "core/common/simd.hpp"

// After simd.hpp, which chooses the targets.
#include <hwy/targets.h>

namespace forensics {
namespace {

// Lord and Wingersky's recursion as published, on logarithms so that nothing underflows.
std::vector<double> log_masses(std::span<const double> trials) {
  std::vector<double> mass{0};
  for (const double p : trials) {
    mass.push_back(-kInfinity);
    for (std::size_t k = mass.size() - 1; k > 0; --k) {
      mass[k] = log_add(mass[k] + std::log1p(-p), mass[k - 1] + std::log(p));
    }
    mass[0] += std::log1p(-p);
  }
  return mass;
}

void expect_same_log(double got, double wanted) {
  if (std::isinf(wanted)) {
    EXPECT_EQ(got, wanted);
  } else {
    EXPECT_NEAR(got, wanted, 1e-11 + 1e-14 * std::abs(wanted));
  }
}

// Ordinary, tiny, nearly certain, denormal, impossible and certain trials; the last kind mixes them.
constexpr std::size_t kKinds = 7;
double draw_probability(Random& random, std::size_t kind) {
  if (kind == kKinds - 1) kind = random.index(kKinds - 1);
  const double u = random.uniform();
  return std::array{u, 1e-4 * u, 1 - std::pow(1e-15, u), std::pow(1e-322, u), 0.0, 1.0}[kind];
}

void expect_the_recursion(const std::vector<double>& p) {
  const std::vector<double> mass = log_masses(p);
  CompoundBinomial reused(p);
  double tail = -kInfinity;
  for (std::int64_t k = std::ssize(p); k >= 0; --k) {
    tail = log_add(tail, mass[k]);
    if (p.size() > 100 && k % 13 != 1 && k < std::ssize(p) - 1) continue;
    SCOPED_TRACE(concat("n ", p.size(), ", k ", k));
    expect_same_log(compound_binomial_log_tail(k, p), tail);
    expect_same_log(reused.upper_tail(k).log, tail);
    expect_same_log(reused.mass(k).log, mass[k]);
  }
}

TEST(CompoundBinomial, MatchesTheRecursionOnEveryInstructionSet) {
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    Random random(1);
    for (const std::size_t n : {1, 2, 3, 7, 9, 50, 65, 600}) {
      for (std::size_t kind = 0; kind < kKinds; ++kind) {
        SCOPED_TRACE(concat(hwy::TargetName(target), ", kind ", kind));
        std::vector<double> p(n);
        for (double& one : p) one = draw_probability(random, kind);
        expect_the_recursion(p);
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(CompoundBinomial, MatchesTheBinomialOnAMillionEqualTrials) {
  for (const double p : {1e-5, 0.03, 0.7}) {
    const std::vector<double> trials(1000000, p);
    const boost::math::binomial_distribution<long double> binomial(trials.size(), p);
    for (const double z : {-2.0, 0.0, 4.5, 8.0, 35.0}) {
      const std::int64_t k = std::llround(mean(binomial) + z * standard_deviation(binomial));
      const auto wanted = static_cast<double>(cdf(complement(binomial, k - 1)));
      EXPECT_NEAR(CompoundBinomial(trials).upper_tail(k).value / wanted, 1, 1e-10) << p << " " << z;
    }
  }
}

TEST(CompoundBinomial, CriticalValueIsTheFirstRareCount) {
  Random random(2);
  std::vector<double> p(900);
  for (double& one : p) one = random.uniform();
  for (const double level : {0.999, 0.05, 1e-9, 1e-40, 1e-300}) {
    const std::int64_t critical = CompoundBinomial(p).critical_value(level);
    EXPECT_LE(compound_binomial_log_tail(critical, p), std::log(level));
    EXPECT_GT(compound_binomial_log_tail(critical - 1, p), std::log(level));
  }
  const std::vector<double> two{0.1, 0.1};
  EXPECT_EQ(CompoundBinomial(two).critical_value(0.01), 2);
  EXPECT_EQ(CompoundBinomial(two).critical_value(0.009), 3);
}

TEST(CompoundBinomial, AMovedWindowAgreesWithAFreshOne) {
  Random random(3);
  std::vector<double> p(1500);
  std::vector<int> successes{0};
  for (std::size_t t = 0; t < p.size(); ++t) {
    p[t] = draw_probability(random, t % 9 == 0 ? kKinds - 1 : 0);
    const bool leaked = t > 500 && t < 900;
    successes.push_back(successes.back() + random.chance(leaked ? 0.8 : 0.3 * p[t]));
  }
  for (const std::size_t width : {1, 5, 300, 1500}) {
    CompoundBinomial moved({}, 0.3);
    for (std::size_t end = 1; end < p.size() + width; end += 1 + random.index(3)) {
      const std::size_t begin = end - std::min(end, width);
      const auto window = std::span(p).subspan(begin, std::min(end, p.size()) - begin);
      const int k = successes[begin + window.size()] - successes[begin];
      moved.move_to(window, begin);
      CompoundBinomial fresh(window, 0.3);
      expect_same_log(moved.upper_tail(k).log, fresh.upper_tail(k).log);
      EXPECT_EQ(moved.critical_value(0.05), fresh.critical_value(0.05));
      EXPECT_NEAR(moved.mean(), 0.3 * std::reduce(window.begin(), window.end()), 1e-10);
    }
  }
}

TEST(CompoundBinomial, ACountIsImpossibleOnlyWhileAHopelessTrialIsInTheWindow) {
  const std::vector p{0.5, 0.5, 0.0, 0.5, 0.5, 0.5, 0.0, 0.0, 0.5, 0.5};
  const std::vector tails{0.25, 0.0, 0.0, 0.25, 0.25, 0.0, 0.0, 0.0, 0.25};
  CompoundBinomial moved({});
  for (std::size_t begin = 0; begin < tails.size(); ++begin) {
    moved.move_to(std::span(p).subspan(begin, 2), begin);
    EXPECT_NEAR(moved.upper_tail(2).value, tails[begin], 1e-15) << begin;
  }
}

TEST(CompoundBinomial, NoTrialsGiveACountOfZero) {
  CompoundBinomial none({});
  EXPECT_EQ(none.upper_tail(0).value, 1);
  EXPECT_EQ(none.upper_tail(1).value, 0);
  EXPECT_EQ(none.mass(0).value, 1);
  EXPECT_EQ(none.critical_value(0.05), 1);
}

TEST(CompoundBinomial, RefusesBadArguments) {
  for (const double bad : {-0.1, 1.1, kNaN}) EXPECT_THROW(CompoundBinomial(std::span(&bad, 1)), Error);
  for (const double bad : {0.0, 1.0, kNaN}) EXPECT_THROW(CompoundBinomial({}).critical_value(bad), Error);
}

}  // namespace
}  // namespace forensics
