#include "core/exploration/kolmogorov_smirnov.hpp"

#include <cstdint>
#include <numbers>
#include <utility>
#include <vector>

namespace forensics {
namespace {

constexpr std::int64_t kExactBelow = 10'000;

// The merged samples are a path on an m by n lattice. After i of the first and j of the second, the gap
// between their distribution functions is (i n - j m) / (m n); it is seen only where a group of ties ends.
struct Lattice {
  std::int64_t m;
  std::int64_t n;
  std::vector<bool> ends_ties;  // by i + j

  std::int64_t gap(std::int64_t i, std::int64_t j) const { return i * n - j * m; }

  // The chance that a random path reaches the gap, summed where it first does so that small ones stay exact.
  double exact_p_value(std::int64_t reached, bool two_sided) const {
    if (reached == 0) return 1;
    std::vector<double> chance(n + 2);
    chance[0] = 1;
    double total = 0;
    for (std::int64_t i = 0; i <= m; ++i) {
      for (std::int64_t j = 0; j <= n; ++j) {
        if (ends_ties[i + j] && (two_sided ? std::abs(gap(i, j)) : gap(i, j)) >= reached) {
          total += std::exchange(chance[j], 0);
        }
        const double each = chance[j] / std::max<std::int64_t>(m + n - i - j, 1);
        chance[j + 1] += each * (n - j);
        chance[j] = each * (m - i);
      }
    }
    return std::min(total, 1.0);
  }
};

// Kolmogorov's distribution has two series. On its own side of 1, each is done within a few terms.
double kolmogorov_upper_tail(double x) {
  if (x == 0) return 1;
  double sum = 0;
  for (int k = 5; k >= 1; --k) {
    sum = x < 1 ? sum + std::exp(-std::pow((2 * k - 1) * std::numbers::pi / x, 2) / 8)
                : std::exp(-2 * k * k * x * x) - sum;
  }
  return x < 1 ? 1 - std::sqrt(2 * std::numbers::pi) / x * sum : 2 * sum;
}

SmirnovTest test(const Lattice& lattice, std::int64_t reached, bool two_sided) {
  const auto cells = static_cast<double>(lattice.m * lattice.n);
  const double statistic = reached / cells;
  if (cells < kExactBelow) return {statistic, lattice.exact_p_value(reached, two_sided)};
  const double x = statistic * std::sqrt(cells / (lattice.m + lattice.n));
  return {statistic, two_sided ? kolmogorov_upper_tail(x) : std::exp(-2 * x * x)};
}

}  // namespace

KolmogorovSmirnov kolmogorov_smirnov(std::span<const float> sample, std::span<const float> reference) {
  if (sample.empty() || reference.empty()) return {};
  const std::int64_t m = std::ssize(sample);
  const std::int64_t n = std::ssize(reference);
  Lattice lattice{m, n, std::vector<bool>(m + n + 1)};
  std::int64_t above = 0;
  std::int64_t below = 0;
  for (std::int64_t i = 0, j = 0; i < m || j < n;) {
    const float next = j == n || (i < m && sample[i] < reference[j]) ? sample[i] : reference[j];
    while (i < m && sample[i] == next) ++i;
    while (j < n && reference[j] == next) ++j;
    lattice.ends_ties[i + j] = true;
    above = std::max(above, lattice.gap(i, j));
    below = std::max(below, -lattice.gap(i, j));
  }
  return {test(lattice, std::max(above, below), true), test(lattice, above, false)};
}

}  // namespace forensics
