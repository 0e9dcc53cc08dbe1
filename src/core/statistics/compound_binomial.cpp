#include "core/statistics/compound_binomial.hpp"

#include <algorithm>
#include <cmath>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"

namespace forensics {
namespace {

constexpr Probability kCertain{1, 0};
constexpr Probability kImpossible{0, -kInfinity};

// The counts that can occur.
struct Support {
  explicit Support(Trials trials) {
    for (const double p : trials.p) {
      lowest += trials.factor * p == 1;
      highest += trials.factor * p > 0;
    }
  }
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
};

// A tilt under which k, which must be in the support, is a likely count. Newton's method on the logit of
// the mean, which is exact for equal trials, with bisection where it overshoots.
double centring_tilt(Trials trials, Support support, std::int64_t k) {
  const auto span = static_cast<double>(support.highest - support.lowest);
  if (span == 0) return 0;
  const auto logit = [span](double count) { return std::log(count / (span - count)); };
  const double target = logit(std::clamp(static_cast<double>(k - support.lowest), 0.1, span - 0.1));
  double high = 800;  // makes a success of the smallest positive double
  double low = -high;
  double tilt = 0;
  for (int step = 0; step < 200; ++step) {
    const auto [mean, variance] = tilted_moments(trials, tilt);
    if (std::abs(mean - k) <= std::max(0.25, 1.5 * std::sqrt(variance))) break;
    (mean < k ? low : high) = tilt;
    const double free = mean - support.lowest;
    tilt += (target - logit(free)) * (free / variance) * (span - free) / span;
    if (!(tilt > low && tilt < high) || step % 4 == 3) tilt = (low + high) / 2;
  }
  return tilt;
}

Probability untilt(double scaled, double log_factor) {
  const double log = std::min(0.0, std::log(scaled) + log_factor);
  return {log_factor == 0 ? std::min(1.0, scaled) : std::exp(log), log};
}

// Balances the fringe's cost at every move against the bulk's at every rebuild.
std::size_t fringe_size(std::size_t trial_count) { return static_cast<std::size_t>(std::sqrt(trial_count)); }

}  // namespace

CompoundBinomial::CompoundBinomial(std::span<const double> p, double factor) : trials_{p, factor} {
  for (const double one : p) check_probability("probability", one);
}

void CompoundBinomial::move_to(std::span<const double> p, std::size_t dropped) {
  trials_.p = p;
  dropped_ = dropped;
  if (untilted_) untilted_->is_current = false;
  if (tilted_) tilted_->is_current = false;
}

Probability CompoundBinomial::upper_tail(std::int64_t k) {
  if (k <= 0) return kCertain;
  if (k > std::ssize(trials_.p)) return kImpossible;
  for (std::optional<Table>* table : {&untilted_, &tilted_}) {
    if (*table && refresh(**table).scaled_tail(k) >= smallest_accurate()) return (*table)->tail(k);
  }
  if (k > highest_count()) return kImpossible;
  // Within five SDs the tail is nearly always large enough to need no tilt.
  const auto [mean, variance] = tilted_moments(trials_, 0);
  if (k <= mean + 5 * std::sqrt(variance) && untilted().scaled_tail(k) >= smallest_accurate()) {
    return untilted().tail(k);
  }
  tilted_ = build_table(centring_tilt(trials_, Support(trials_), k));
  return refresh(*tilted_).tail(k);
}

Probability CompoundBinomial::mass(std::int64_t k) const {
  const Support support(trials_);
  if (k < support.lowest || k > support.highest) return kImpossible;
  const double tilt = centring_tilt(trials_, support, k);
  const TiltedMass count = tilted_mass(trials_, tilt);
  return untilt(count.mass.at(k - count.first), count.log_scale - tilt * k);
}

std::int64_t CompoundBinomial::critical_value(double level) {
  check_level("level", level);
  const Table& table = untilted();
  // A tail that equals the level but for rounding is not larger than it.
  const auto is_rare = [&](std::int64_t k) {
    return level >= smallest_accurate() ? table.scaled_tail(k) <= level * (1 + 1e-14)
                                        : upper_tail(k).log <= std::log(level) * (1 - 1e-14);
  };
  std::int64_t common = 0;
  std::int64_t rare = std::ssize(trials_.p) + 1;
  while (rare - common > 1) {
    const std::int64_t middle = (common + rare) / 2;
    (is_rare(middle) ? rare : common) = middle;
  }
  return rare;
}

double CompoundBinomial::mean() {
  const Table& table = untilted();
  return table.bulk_mean + table.fringe_mean;
}

// Above this, the dropped mass is at most a part in 1e11.
double CompoundBinomial::smallest_accurate() const { return 1e11 * kNegligibleMass * trials_.p.size(); }

// Looks at each trial once, however far the window moves.
std::int64_t CompoundBinomial::highest_count() {
  const std::size_t end = dropped_ + trials_.p.size();
  for (std::size_t t = std::max(searched_, dropped_); t < end; ++t) {
    if (trials_.factor * trials_.p[t - dropped_] == 0) hopeless_.push_back(t);
  }
  searched_ = end;
  return std::ssize(trials_.p) - (hopeless_.end() - std::ranges::lower_bound(hopeless_, dropped_));
}

const CompoundBinomial::Table& CompoundBinomial::untilted() {
  if (!untilted_) untilted_ = build_table(0);
  return refresh(*untilted_);
}

CompoundBinomial::Table CompoundBinomial::build_table(double tilt) const {
  // A window that has begun to slide will lose its oldest trials next.
  const std::size_t leaving = dropped_ == 0 ? 0 : fringe_size(trials_.p.size());
  const Trials bulk{trials_.p.subspan(leaving), trials_.factor};
  Table table;
  table.tilt = tilt;
  table.begin = dropped_ + leaving;
  table.end = dropped_ + trials_.p.size();
  table.bulk_mean = tilted_moments(bulk, tilt).mean;
  table.bulk_tail = tilted_mass(bulk, tilt);
  std::vector<double>& tail = table.bulk_tail.mass;
  const double discount = std::exp(-tilt);
  for (std::size_t k = tail.size() - 1; k > 0; --k) tail[k - 1] += discount * tail[k];
  if (tilt == 0) tail[0] = 1;
  return table;
}

const CompoundBinomial::Table& CompoundBinomial::refresh(Table& table) const {
  if (table.is_current) return table;
  const std::span<const double> p = trials_.p;
  if (table.begin < dropped_ || table.end > dropped_ + p.size() ||
      p.size() - (table.end - table.begin) > 2 * fringe_size(p.size())) {
    table = build_table(table.tilt);
  }
  std::vector<double> fringe(p.data(), p.data() + (table.begin - dropped_));
  fringe.insert(fringe.end(), p.data() + (table.end - dropped_), p.data() + p.size());
  table.fringe = tilted_mass({fringe, trials_.factor}, table.tilt);
  table.fringe_mean = tilted_moments({fringe, trials_.factor}, table.tilt).mean;
  table.is_current = true;
  return table;
}

double CompoundBinomial::Table::scaled_tail(std::int64_t k) const {
  const std::vector<double>& tail = bulk_tail.mass;
  std::int64_t at = k - fringe.first - bulk_tail.first;
  double sum = 0;
  for (const double mass : fringe.mass) {
    if (at < 0) {
      sum += mass * (tilt == 0 ? 1 : tail[0] * std::exp(tilt * at));
    } else if (at < std::ssize(tail)) {
      sum += mass * tail[at];
    }
    --at;
  }
  return sum;
}

Probability CompoundBinomial::Table::tail(std::int64_t k) const {
  return untilt(scaled_tail(k), bulk_tail.log_scale + fringe.log_scale - tilt * k);
}

}  // namespace forensics
