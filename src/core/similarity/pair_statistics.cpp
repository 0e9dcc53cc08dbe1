#include "core/similarity/pair_statistics.hpp"

#include <Eigen/Core>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/statistics/compound_binomial.hpp"

namespace forensics {
namespace {

constexpr double kRounding = 1e-6;      // of probabilities that were stored as real
constexpr double kNegligible = 1e-280;  // a floor on every mass, since subnormal numbers are slow

// Entry (r + 1, w + 1) is the probability of exactly r right and w wrong matches; the border stays 0.
Eigen::ArrayXXd trinomial_mass(const Agreement& agreement) {
  const auto count = static_cast<Eigen::Index>(agreement.item_count());
  Eigen::ArrayXXd mass = Eigen::ArrayXXd::Zero(count + 2, count + 2);
  Eigen::ArrayXXd last = mass;
  mass(1, 1) = 1;
  for (Eigen::Index item = 0; item < count; ++item) {
    poll_interrupt();
    const double right = agreement.p_same_right[item];
    const double wrong = agreement.p_same_wrong[item];
    const double neither = std::max(0.0, 1 - right - wrong);
    mass.swap(last);
    for (Eigen::Index w = 1; w <= item + 2; ++w) {
      const Eigen::Index size = item + 3 - w;
      mass.col(w).segment(1, size) =
          (neither * last.col(w).segment(1, size) + right * last.col(w).head(size) +
           wrong * last.col(w - 1).segment(1, size))
              .max(kNegligible);
    }
  }
  return (mass > kNegligible * 1e5).select(mass, 0);
}

}  // namespace

std::vector<double> Agreement::p_match() const {
  std::vector<double> p(item_count());
  for (std::size_t i = 0; i < p.size(); ++i) p[i] = std::min(1.0, p_same_right[i] + p_same_wrong[i]);
  return p;
}

double Agreement::expected_matches() const {
  double sum = 0;
  for (const double p : p_match()) sum += p;
  return sum;
}

void check_agreement(const Agreement& agreement) {
  if (agreement.p_same_wrong.size() != agreement.item_count()) {
    throw Error(
        ErrorKind::kInvalidArgument, "the arrays of probabilities differ in length",
        concat("They have ", agreement.item_count(), " and ", agreement.p_same_wrong.size(), " elements."),
        "Give one element of each for every item that both people answered.");
  }
  check_range("same_correct + same_incorrect", agreement.matches(), 0, agreement.item_count());
  for (std::size_t i = 0; i < agreement.item_count(); ++i) {
    check_probability("p_same_correct", agreement.p_same_right[i]);
    check_probability("p_same_incorrect", agreement.p_same_wrong[i]);
    const double sum = agreement.p_same_right[i] + agreement.p_same_wrong[i];
    if (sum > 1 + kRounding) reject_argument("p_same_correct + p_same_incorrect", "at most 1", sum);
  }
}

double omega(const Agreement& agreement) {
  double variance = 0;
  for (const double p : agreement.p_match()) variance += p * (1 - p);
  return variance > 0 ? (agreement.matches() - agreement.expected_matches()) / std::sqrt(variance) : kNaN;
}

double gbt_log_p(const Agreement& agreement) {
  return compound_binomial_log_tail(static_cast<std::int64_t>(agreement.matches()), agreement.p_match());
}

double m4_p_value(const Agreement& agreement) {
  if (agreement.item_count() > kMostM4Items) return kNaN;
  const Eigen::ArrayXXd mass = trinomial_mass(agreement);
  Eigen::ArrayXXd tail = mass;
  for (Eigen::Index k = tail.cols() - 2; k > 0; --k) tail.col(k) += tail.col(k + 1);
  for (Eigen::Index k = tail.rows() - 2; k > 0; --k) tail.row(k) += tail.row(k + 1);
  const double observed = tail(static_cast<Eigen::Index>(agreement.same_right) + 1,
                               static_cast<Eigen::Index>(agreement.same_wrong) + 1);
  // Outcomes that tie with the observed one count, whatever the rounding.
  return std::min(1.0, (tail <= observed * (1 + 1e-12)).select(mass, 0).sum());
}

}  // namespace forensics
