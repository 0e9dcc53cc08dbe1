#include "core/exploration/correlations.hpp"

#include <algorithm>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/exploration/row_kernels.hpp"

namespace forensics {
namespace {

struct PowerSums {
  double count = 0;
  double sum = 0;
  double squares = 0;

  void add(const PowerSums& other, double sign) {
    count += sign * other.count;
    sum += sign * other.sum;
    squares += sign * other.squares;
  }
  double scatter() const { return squares - sum * sum / count; }
};

class PairSums {
 public:
  explicit PairSums(const CaseMatrix& cases)
      : stride_(cases.columns() + kRowPadding),
        products_(cases.columns() * stride_),
        given_((cases.columns() + 1) * stride_) {
    for (std::size_t r = 0; r < cases.rows(); ++r) add(cases.row(r));
    for (std::size_t k = stride_; k < given_.size(); ++k) given_[k].add(given_[k - stride_], 1);
  }

  // Of column i, over the rows that have column j.
  const PowerSums& given(std::size_t i, std::size_t j) const { return given_[j * stride_ + i]; }
  // For j up to i.
  double product(std::size_t i, std::size_t j) const { return products_[i * stride_ + j]; }

 private:
  // A run marks only its two ends, and the constructor sums the marks.
  void add(const CaseRow& row) {
    poll_interrupt();
    std::size_t seen = 0;
    row.for_each([&](std::uint32_t i, double x) {
      add_scaled({row.runs, row.values.first(++seen)}, x, &products_[i * stride_]);
    });
    for (const Run run : row.runs) {
      PowerSums* const opens = &given_[run.column * stride_];
      PowerSums* const closes = opens + run.length * stride_;
      row.for_each([&](std::uint32_t i, double x) {
        opens[i].add({1, x, x * x}, 1);
        closes[i].add({1, x, x * x}, -1);
      });
    }
  }

  std::size_t stride_;
  std::vector<double> products_;
  std::vector<PowerSums> given_;
};

double correlation(const PairSums& sums, std::size_t i, std::size_t j) {
  constexpr double kRoundingError = 1e-11;
  const PowerSums& x = sums.given(i, j);
  const PowerSums& y = sums.given(j, i);
  if (x.scatter() <= kRoundingError * sums.given(i, i).squares) return kNaN;
  if (y.scatter() <= kRoundingError * sums.given(j, j).squares) return kNaN;
  const double covariation = sums.product(i, j) - x.sum * y.sum / x.count;
  return std::clamp(covariation / std::sqrt(x.scatter() * y.scatter()), -1.0, 1.0);
}

}  // namespace

Correlations pairwise_correlations(const CaseMatrix& cases, int fewest_pairs) {
  check_range("min_pairs", fewest_pairs, 2, 1e9);
  const std::size_t size = cases.columns();
  if (size > kMostCorrelatedColumns) {
    throw Error(ErrorKind::kLimitExceeded, "too many variables to correlate",
                concat("There are ", size, ", and the limit is ", kMostCorrelatedColumns, "."),
                "Register a view of the part of the exam that interests you.");
  }
  const PairSums sums(cases);
  Correlations result{size, std::vector<double>(size * size), std::vector<std::uint32_t>(size * size)};
  for (std::size_t i = 0; i < size; ++i) {
    poll_interrupt();
    for (std::size_t j = 0; j <= i; ++j) {
      const double pairs = sums.given(i, j).count;
      result.pairs[i * size + j] = result.pairs[j * size + i] = static_cast<std::uint32_t>(pairs);
      result.r[i * size + j] = result.r[j * size + i] = pairs < fewest_pairs ? kNaN : correlation(sums, i, j);
    }
  }
  return result;
}

}  // namespace forensics
