#include "core/detectors/item_shift.hpp"

#include <array>
#include <utility>

#include "core/common/interrupt.hpp"
#include "core/detectors/item_spread.hpp"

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
      counts{};  // by side, score and bin; side 1 is the baseline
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

ItemScore shift_of(const ItemTable& table) {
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

std::vector<double> shift_log_p(const Responses& responses, const Residuals& residuals,
                                const Mask& is_baseline) {
  std::vector<ItemTable> tables(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (std::isnan(residuals.p[r])) continue;
      Stratum& stratum = tables[responses.item[r]][static_cast<int>(residuals.p[r] * kStrata)];
      stratum.counts[is_baseline[s]][responses.score[r]][bin_of(residuals.z[r])] += 1;
    }
  }
  std::vector<ItemScore> shifts;
  for (const ItemTable& table : tables) {
    poll_interrupt();
    shifts.push_back(shift_of(table));
  }
  return against_other_items(shifts, 0);
}

}  // namespace

std::vector<Mask> baselines_of(const Exam& exam) {
  if (has_reference(exam)) return {exam.is_reference};
  std::vector<double> dates = exam.taken_at;
  std::erase_if(dates, [](double date) { return std::isnan(date); });
  std::ranges::sort(dates);
  std::vector<Mask> baselines;
  for (std::size_t quarters = 1; quarters < 4 && !dates.empty(); ++quarters) {
    const double end = dates[dates.size() * quarters / 4];
    Mask earlier;
    for (const double date : exam.taken_at) earlier.push_back(date < end);
    if (end > dates.front() && (baselines.empty() || baselines.back() != earlier))
      baselines.push_back(earlier);
  }
  return baselines;
}

Evidence item_shift(const Responses& responses, const Residuals& residuals,
                    const std::vector<Mask>& baselines) {
  std::vector<double> log_p(responses.item_count, kNaN);
  for (const Mask& baseline : baselines) {
    const std::vector<double> against = shift_log_p(responses, residuals, baseline);
    for (std::size_t j = 0; j < log_p.size(); ++j) log_p[j] = std::fmin(log_p[j], against[j]);
  }
  for (double& value : log_p) value = std::min(value + std::log(baselines.size()), 0.0);
  return {.name = "shift",
          .log_p = std::move(log_p),
          .explain = [](std::size_t /*item*/) -> std::string {
            return "It gets more right answers, or quicker ones, than it did from baseline sittings of the "
                   "same ability and speed.";
          },
          .weight = kMainWeight};
}

}  // namespace forensics
