#include "core/detectors/shift_table.hpp"

#include <utility>

#include "core/honest/residuals.hpp"

namespace forensics {
namespace {

using Stratum = ShiftTable::Stratum;

float z_of(int bin) { return bin == ShiftTable::kUntimed ? kNoTime : static_cast<float>(bin) / 2 - 4.25F; }

// The log likelihood ratio of a response if one in ten know the item, at a normal pace or faster.
double weight_of(bool correct, float p, float z) {
  constexpr double kUsers = 0.1;
  double ratio = 0;
  for (const float gain : {0.0F, 1.25F, 2.5F})
    ratio += likelihood_ratio({kUsualRecall, gain}, correct, p, z, 1) / 3;
  return std::log1p(kUsers * (ratio - 1));
}

// The monitored side's total weight, against its distribution when sides are shuffled within strata.
struct Shuffle {
  double excess = 0;
  double variance = 0;
  double third_moment = 0;
  double information = 0;  // the variance had each weight a variance of 1

  template <typename Weight>
  void add(const Stratum& watched, const Stratum& baseline, int lowest_score, int highest_score,
           Weight weight_of_cell) {
    std::array<double, 4> powers{};
    double monitored = 0;
    double total = 0;
    for (int score = lowest_score; score <= highest_score; ++score) {
      for (int bin = 0; bin < ShiftTable::kBins; ++bin) {
        const double weight = weight_of_cell(score, bin);
        double term = watched[score][bin] + baseline[score][bin];
        for (double& power : powers) power += std::exchange(term, term * weight);
        monitored += watched[score][bin];
        total += watched[score][bin] * weight;
      }
    }
    const double n = powers[0];
    if (monitored == 0 || monitored == n) return;
    const double mean = powers[1] / n;
    const double balance = monitored * (n - monitored) / (n - 1);
    excess += total - monitored * mean;
    variance += balance * std::max(powers[2] / n - mean * mean, 0.0);
    information += balance;
    if (n > 2) {
      third_moment += balance * (n - 2 * monitored) / (n - 2) *
                      (powers[3] / n - 3 * mean * powers[2] / n + 2 * mean * mean * mean);
    }
  }

  // A normal score, through the gamma distribution with the same skewness (Wilson and Hilferty). A skew
  // that would raise it is ignored.
  double z() const {
    if (variance < 1e-9) return 0;
    const double plain = excess / std::sqrt(variance);
    const double skew = third_moment / std::pow(variance, 1.5);
    if (skew < 1e-6 || plain < 0) return plain;
    return std::min(plain, 6 / skew * (std::cbrt(1 + skew * plain / 2) - 1) + skew / 6);
  }
};

}  // namespace

void ShiftTable::add(const ShiftTable& other, float weight) {
  for (int k = 0; k < kStrata; ++k) {
    for (const int score : {0, 1}) {
      for (int bin = 0; bin < kBins; ++bin) strata[k][score][bin] += weight * other.strata[k][score][bin];
    }
  }
}

ItemScore shift_of(const ShiftTable& monitored, const ShiftTable& baseline) {
  Shuffle knowing;
  Shuffle hurrying;
  for (int k = 0; k < ShiftTable::kStrata; ++k) {
    const float p = (static_cast<float>(k) + 0.5F) / ShiftTable::kStrata;
    knowing.add(monitored.strata[k], baseline.strata[k], 0, 1,
                [p](int score, int bin) { return weight_of(score == 1, p, z_of(bin)); });
    hurrying.add(monitored.strata[k], baseline.strata[k], 0, 0,
                 [p](int /*score*/, int bin) { return weight_of(true, p, z_of(bin)); });
  }
  if (knowing.information == 0) return {};
  // Knowing an item does not quicken its wrong answers, and hurrying does. What the wrong answers show
  // beyond noise is scaled up to all the responses and taken off.
  const double hurry = std::max(hurrying.z() - 1, 0.0);
  const double scale =
      std::sqrt(knowing.information / std::max(hurrying.information, knowing.information / 10));
  return {knowing.z() - hurry * scale, knowing.information};
}

}  // namespace forensics
