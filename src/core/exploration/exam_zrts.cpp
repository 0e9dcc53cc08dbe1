#include "core/exploration/exam_zrts.hpp"

#include <set>

#include "core/common/checks.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/common/median.hpp"
#include "core/statistics/conditional_zrt.hpp"

namespace forensics {
namespace {

constexpr int kMostBands = 100;
constexpr std::size_t kMostCells = 2'000'000;

using Sample = std::vector<double>;

std::vector<float> distinct_points(const Responses& responses) {
  std::set<float> points;
  for (std::size_t r = 0; r < responses.size(); ++r) {
    poll_interrupt(r);
    if (responses.timed(r)) points.insert(responses.points[r]);
  }
  return {points.begin(), points.end()};
}

std::vector<std::uint8_t> ability_bands(std::span<const double> abilities, const Mask& group, int bands) {
  Sample known;
  for (std::size_t s = 0; s < group.size(); ++s) {
    if (group[s] && !std::isnan(abilities[s])) known.push_back(abilities[s]);
  }
  std::ranges::sort(known);
  Sample cuts;
  for (int band = 1; band < bands && !known.empty(); ++band)
    cuts.push_back(known[known.size() * band / bands]);
  std::vector<std::uint8_t> band(group.size());
  for (std::size_t s = 0; s < group.size(); ++s) {
    band[s] = std::ranges::upper_bound(cuts, abilities[s]) - cuts.begin();
  }
  return band;
}

Sample pooled(std::span<const Sample> cells) {
  Sample all;
  for (const Sample& cell : cells) all.insert(all.end(), cell.begin(), cell.end());
  return all;
}

// Judged on one item's cells together, since a cell of wrong answers may be mostly guesses.
void trim(std::span<Sample> log_times, const ZrtMethod& method) {
  const Sample all = pooled(log_times);
  const double centre = median(all);
  const double spread = robust_sd(all, centre);
  const double reach = spread > 0 ? method.outlier_beyond * spread : kInfinity;
  const double lowest = centre + std::max(std::log(method.rapid_below), -reach);
  for (Sample& cell : log_times)
    std::erase_if(cell, [&](double x) { return x < lowest || x > centre + reach; });
}

ReferenceCell summarise(const Sample& values, bool robust) {
  if (values.empty()) return {};
  const auto count = static_cast<double>(values.size());
  if (robust) {
    const double centre = median(values);
    return {count, centre, robust_sd(values, centre)};
  }
  CellMoments moments;
  for (const double value : values) moments.add(value);
  return {count, moments.mean, moments.sd()};
}

}  // namespace

Mask comparison_group(const Exam& exam, Comparison comparison) {
  if (std::ranges::all_of(exam.responses.log_time, [](float x) { return std::isnan(x); })) {
    throw Error(ErrorKind::kBadData, "the exam has no response times", "",
                "Name its rt column in register_exam.");
  }
  if (comparison != Comparison::kAll && has_reference(exam)) return exam.is_reference;
  if (comparison == Comparison::kReference) {
    throw Error(ErrorKind::kBadData, "the exam has no reference sittings", "",
                "Name a reference column in register_exam, and set it for the sittings believed clean.");
  }
  Mask everyone(exam.responses.sitting_count(), 1);
  return everyone;
}

float score_of(const Responses& responses, std::size_t response) {
  if (!responses.answered(response)) return kNaN;
  return responses.points.empty() ? responses.score[response] : responses.points[response];
}

ExamZrts::ExamZrts(const Exam& exam, const ZrtMethod& method, std::span<const double> abilities)
    : responses_(exam.responses), method_(method), band_(responses_.sitting_count()) {
  check_range("ability_bands", method.ability_bands, 1, kMostBands);
  check_probability("rapid_below", method.rapid_below);
  check_range("outlier_beyond", method.outlier_beyond, 1, kInfinity);
  const Mask group = comparison_group(exam, method.comparison);
  if (method.ability_bands > 1) band_ = ability_bands(abilities, group, method.ability_bands);
  if (method.conditioned && !responses_.points.empty()) levels_ = distinct_points(responses_);
  if (method.conditioned) level_count_ = levels_.empty() ? 2 : levels_.size();

  const std::size_t strata = level_count_ * method.ability_bands;
  if (responses_.item_count * strata > kMostCells) {
    throw Error(ErrorKind::kLimitExceeded, "too many reference cells",
                concat(responses_.item_count, " items, ", level_count_, " scores and ", method.ability_bands,
                       " ability bands make more than ", kMostCells, "."),
                "Use fewer ability bands, or do not condition on score.");
  }
  std::vector<Sample> samples = gather(group);
  std::vector<ReferenceCell> items;
  for (std::size_t item = 0; item < responses_.item_count; ++item) {
    poll_interrupt();
    const auto own = std::span(samples).subspan(item * strata, strata);
    if (method.trimmed) trim(own, method);
    for (Sample& sample : own) {
      for (double& value : sample) value = transformed(value, method.transform);
      cells_.push_back(summarise(sample, method.robust));
    }
    if (method.shrunken) items.push_back(summarise(pooled(own), method.robust));
  }
  if (method.shrunken) shrink_small_cells(items, cells_);
}

std::size_t ExamZrts::cell_number(std::size_t sitting, std::size_t response) const {
  std::size_t level = method_.conditioned && responses_.score[response] == 1;
  if (!levels_.empty())
    level = std::ranges::lower_bound(levels_, responses_.points[response]) - levels_.begin();
  return (responses_.item[response] * level_count_ + level) * method_.ability_bands + band_[sitting];
}

const ReferenceCell& ExamZrts::cell(std::size_t sitting, std::size_t response) const {
  return cells_[cell_number(sitting, response)];
}

std::vector<Sample> ExamZrts::gather(const Mask& group) const {
  std::vector<Sample> log_times(responses_.item_count * level_count_ * method_.ability_bands);
  for (std::size_t s = 0; s < group.size(); ++s) {
    poll_interrupt();
    for (std::uint32_t r = responses_.begin(s); group[s] && r < responses_.end(s); ++r) {
      if (responses_.timed(r)) log_times[cell_number(s, r)].push_back(responses_.log_time[r]);
    }
  }
  return log_times;
}

std::vector<float> ExamZrts::values() const {
  std::vector<float> zrts = long_vector(responses_.size(), kNoTime);
  for (std::size_t s = 0; s < responses_.sitting_count(); ++s) {
    poll_interrupt();
    for (std::uint32_t r = responses_.begin(s); r < responses_.end(s); ++r) {
      if (!responses_.timed(r)) continue;
      const ReferenceCell& own = cell(s, r);
      if (own.spread > 0)
        zrts[r] = (transformed(responses_.log_time[r], method_.transform) - own.centre) / own.spread;
    }
  }
  return zrts;
}

ExtremeCounts count_extremes(std::span<const float> zrts, double threshold) {
  check_positive("threshold", threshold);
  ExtremeCounts counts;
  for (const float zrt : zrts) {
    counts.values += !std::isnan(zrt);
    counts.extreme += std::abs(zrt) > threshold;
    counts.fast += zrt < -threshold;
  }
  return counts;
}

}  // namespace forensics
