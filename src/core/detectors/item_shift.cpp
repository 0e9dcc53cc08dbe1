#include "core/detectors/item_shift.hpp"

#include <array>
#include <utility>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/honest/empirical_null.hpp"

namespace forensics {
namespace {

// Responses are compared only with others that had about the same chance of being right, so that a
// stronger cohort is no shift.
constexpr int kStrata = 8;
// Standardised times fall into bins of half an SD, from -4 to 1 and above.
constexpr int kTimeBins = 11;
constexpr int kUntimed = kTimeBins;
constexpr int kBins = kTimeBins + 1;

struct Stratum {
  std::array<std::array<std::array<float, kBins>, 2>, 2>
      counts{};  // by side, score and bin; side 1 is the reference
};
using ItemTable = std::array<Stratum, kStrata>;

int bin_of(float z) {
  return std::isnan(z) ? kUntimed : static_cast<int>(std::clamp(2 * (z + 4.5F), 0.0F, kTimeBins - 1.0F));
}
float z_of(int bin) { return bin == kUntimed ? kNoTime : static_cast<float>(bin) / 2 - 4.25F; }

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
  void add(const Stratum& stratum, int lowest_score, int highest_score, Weight weight_of_cell) {
    std::array<double, 4> powers{};
    double monitored = 0;
    double total = 0;
    for (int score = lowest_score; score <= highest_score; ++score) {
      for (int bin = 0; bin < kBins; ++bin) {
        const double weight = weight_of_cell(score, bin);
        double term = stratum.counts[0][score][bin] + stratum.counts[1][score][bin];
        for (double& power : powers) power += std::exchange(term, term * weight);
        monitored += stratum.counts[0][score][bin];
        total += stratum.counts[0][score][bin] * weight;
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

struct Shift {
  double z = kNaN;
  double information = 0;
};

Shift shift_of(const ItemTable& table) {
  Shuffle knowing;
  Shuffle hurrying;
  for (int k = 0; k < kStrata; ++k) {
    const float p = (static_cast<float>(k) + 0.5F) / kStrata;
    knowing.add(table[k], 0, 1, [p](int score, int bin) { return weight_of(score == 1, p, z_of(bin)); });
    hurrying.add(table[k], 0, 0, [p](int /*score*/, int bin) { return weight_of(true, p, z_of(bin)); });
  }
  if (knowing.information == 0) return {};
  // Knowing an item does not quicken its wrong answers, and hurrying does. What the wrong answers show
  // beyond noise is scaled up to all the responses and taken off.
  const double hurry = std::max(hurrying.z() - 1, 0.0);
  const double scale =
      std::sqrt(knowing.information / std::max(hurrying.information, knowing.information / 10));
  return {knowing.z() - hurry * scale, knowing.information};
}

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), middle, values.end());
  return *middle;
}

// Cohorts differ a little on every item, and large samples would make each difference significant. So the
// usual shift and its spread over the items, which a few leaked ones hardly move, join the null.
std::vector<double> allow_for_drift(const std::vector<Shift>& shifts) {
  std::vector<Shift> tested;
  std::ranges::copy_if(shifts, std::back_inserter(tested),
                       [](const Shift& shift) { return !std::isnan(shift.z); });
  std::vector<double> log_p(shifts.size(), kNaN);
  if (tested.empty()) return log_p;
  const auto median_over_items = [&](auto value_of) {
    std::vector<double> values;
    std::ranges::transform(tested, std::back_inserter(values), value_of);
    return median_of(std::move(values));
  };
  const double usual =
      std::max(median_over_items([](const Shift& s) { return s.z / std::sqrt(s.information); }), 0.0);
  constexpr double kMedianChiSquare = 0.4549;
  const double drift = std::max(median_over_items([&](const Shift& s) {
                                  const double z = s.z - usual * std::sqrt(s.information);
                                  return (z * z / kMedianChiSquare - 1) / s.information;
                                }),
                                0.0);
  // Drift has heavy tails. Satterthwaite's rule gives the degrees of freedom of its sum with sampling error.
  constexpr double kDriftFreedom = 4;
  for (std::size_t j = 0; j < shifts.size(); ++j) {
    if (std::isnan(shifts[j].z)) continue;
    const double excess = drift * shifts[j].information;
    const double share = std::max(excess / (1 + excess), 0.1);
    log_p[j] = log_student_upper_tail(
        (shifts[j].z - usual * std::sqrt(shifts[j].information)) / std::sqrt(1 + excess),
        kDriftFreedom / (share * share));
  }
  return log_p;
}

}  // namespace

Evidence item_shift(const Responses& responses, const Residuals& residuals, const Mask& is_reference) {
  std::vector<ItemTable> tables(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (std::isnan(residuals.p[r])) continue;
      Stratum& stratum = tables[responses.item[r]][static_cast<int>(residuals.p[r] * kStrata)];
      stratum.counts[is_reference[s]][responses.score[r]][bin_of(residuals.z[r])] += 1;
    }
  }
  std::vector<Shift> shifts;
  for (const ItemTable& table : tables) {
    poll_interrupt();
    shifts.push_back(shift_of(table));
  }
  return {
      .name = "shift", .log_p = allow_for_drift(shifts), .explain = [](std::size_t /*item*/) -> std::string {
        return "It gets more right answers, or quicker ones, than it did from baseline sittings of the same "
               "ability and speed.";
      }};
}

}  // namespace forensics
