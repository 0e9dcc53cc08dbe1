// Seeded random numbers that are the same on every platform, which <random>'s distributions are not.
#pragma once

#include <boost/random/mersenne_twister.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

namespace forensics {

class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform() { return boost::random::uniform_01<double>()(engine_); }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double normal(double mean = 0, double sd = 1) {
    return mean + sd * boost::random::normal_distribution<double>()(engine_);
  }
  // A standard normal that has this correlation with another.
  double correlated_normal(double other, double correlation) {
    return normal(correlation * other, std::sqrt(1 - correlation * correlation));
  }
  bool chance(double p) { return uniform() < p; }

  // One of 0 .. count - 1.
  std::size_t index(std::size_t count) {
    return boost::random::uniform_int_distribution<std::size_t>(0, count - 1)(engine_);
  }

  // `size` different members of 0 .. count - 1, in random order.
  std::vector<std::uint32_t> sample(std::size_t count, std::size_t size) {
    std::vector<std::uint32_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    for (std::size_t k = 0; k < size; ++k) std::swap(all[k], all[k + index(count - k)]);
    all.resize(size);
    return all;
  }

 private:
  boost::random::mt19937_64 engine_;
};

}  // namespace forensics
