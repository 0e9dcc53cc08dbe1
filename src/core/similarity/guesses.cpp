#include "core/similarity/guesses.hpp"

#include <algorithm>
#include <map>
#include <numbers>

namespace forensics {
namespace {

// A tenth of the item's typical time is the usual threshold for a rapid guess. The search for leaks also asks
// that an item's rapid answers be mostly right; here that would drop the errors of a key.
constexpr double kRapidLogTime = -std::numbers::ln10;
// By chance, one place in 16,000 starts a run of eight on items of four options.
constexpr std::size_t kRepeatsInRun = 7;
// A zigzag over four options repeats after six. There are several such patterns, so each must last longer.
constexpr std::size_t kLongestPattern = 6;
constexpr std::size_t kRepeatsInPattern = 2 * kRepeatsInRun;

}  // namespace

GuessFinder::GuessFinder(const Exam& exam, std::span<const ItemParameters> items)
    : responses_(exam.responses), items_(items) {
  std::map<std::string_view, std::uint32_t> numbers;
  for (const auto& names : exam.option_names) {
    std::vector<std::uint32_t>& labels = label_of_.emplace_back();
    for (const std::string& name : names)
      labels.push_back(numbers.emplace(name, numbers.size()).first->second);
  }
}

const std::vector<std::uint32_t>& GuessFinder::find(std::size_t sitting) {
  guesses_.clear();
  add_by_times(sitting);
  put_in_order(sitting);
  add_repeats(1, kRepeatsInRun);
  if (responses_.choice.empty()) return guesses_;
  for (std::size_t period = 2; period <= kLongestPattern; ++period) add_repeats(period, kRepeatsInPattern);
  return guesses_;
}

void GuessFinder::add_if_mostly_wrong(std::span<const std::uint32_t> responses) {
  const std::size_t right =
      std::ranges::count_if(responses, [&](std::uint32_t r) { return responses_.score[r] == 1; });
  // Guessing between two options gets half right; a leaked key gets far more.
  if (3 * right < 2 * responses.size()) guesses_.insert(guesses_.end(), responses.begin(), responses.end());
}

void GuessFinder::add_by_times(std::size_t sitting) {
  std::vector<std::uint32_t> rapid;
  std::vector<std::uint32_t> untimed;
  const std::span times(responses_.log_time.data() + responses_.begin(sitting),
                        responses_.log_time.data() + responses_.end(sitting));
  if (std::ranges::all_of(times, [](float time) { return std::isnan(time); })) return;
  for (std::uint32_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r) {
    if (responses_.log_time[r] < items_[responses_.item[r]].time_intensity + kRapidLogTime)
      rapid.push_back(r);
    if (!responses_.timed(r) && responses_.answered(r)) untimed.push_back(r);
  }
  add_if_mostly_wrong(rapid);
  if (responses_.choice.empty()) add_if_mostly_wrong(untimed);
}

void GuessFinder::put_in_order(std::size_t sitting) {
  const bool has_options = !responses_.choice.empty();
  order_.clear();
  for (std::uint32_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r) {
    if (has_options ? responses_.choice[r] != kNoChoice : responses_.answered(r)) order_.push_back(r);
  }
  const auto position = [&](std::uint32_t r) { return responses_.position[r]; };
  if (!responses_.position.empty() && !std::ranges::is_sorted(order_, {}, position))
    std::ranges::stable_sort(order_, {}, position);
  labels_.resize(order_.size());
  std::ranges::transform(order_, labels_.begin(), [&](std::uint32_t r) -> std::uint32_t {
    return has_options ? label_of_[responses_.item[r]][responses_.choice[r]] : responses_.score[r] == 1;
  });
}

// Stretches in which at least `fewest` answers in a row are the same as the one `period` before.
void GuessFinder::add_repeats(std::size_t period, std::size_t fewest) {
  std::size_t repeats = 0;
  for (std::size_t k = period; k <= labels_.size(); ++k) {
    const bool goes_on = k < labels_.size() && labels_[k] == labels_[k - period];
    if (repeats >= fewest && !goes_on)
      add_if_mostly_wrong(std::span(order_).subspan(k - repeats - period, repeats + period));
    repeats = (repeats + 1) * goes_on;
  }
}

}  // namespace forensics
