#include "core/similarity/answers.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"

namespace forensics {
namespace {

// A tenth of the item's typical time is the usual threshold for a rapid guess. The search for leaks also asks
// that an item's rapid answers be mostly right; here that would drop the errors of a key.
constexpr double kRapidLogTime = -std::numbers::ln10;
// By chance, one place in 16,000 starts such a run on items of four options.
constexpr std::size_t kGuessedRun = 8;

using OptionCounts = std::vector<std::uint32_t>;

std::vector<std::uint8_t> by_popularity(const OptionCounts& counts) {
  std::vector<std::uint8_t> options;
  for (std::size_t option = 0; option < counts.size(); ++option) {
    if (counts[option] > 0) options.push_back(static_cast<std::uint8_t>(option));
  }
  std::ranges::stable_sort(options, std::greater(), [&](std::uint8_t option) { return counts[option]; });
  return options;
}

std::uint8_t code_of(const Responses& responses, std::size_t r, const OptionCoding& coding) {
  if (!responses.answered(r)) return kNotCompared;
  if (responses.choice.empty()) return static_cast<std::uint8_t>(1 - responses.score[r]);
  if (responses.score[r] == 1) return kRight;
  const auto& options = coding[responses.item[r]];
  const auto found = std::find(options.begin() + 1, options.end(), responses.choice[r]);
  return found == options.end() ? kNotCompared : static_cast<std::uint8_t>(found - options.begin());
}

}  // namespace

OptionCoding code_options(const Responses& responses) {
  OptionCoding coding(responses.item_count, {kNoChoice, kNoChoice});
  if (responses.choice.empty()) return coding;

  std::vector<std::array<OptionCounts, 2>> counts(responses.item_count);  // by item, then score
  for (std::size_t r = 0; r < responses.size(); ++r) {
    poll_interrupt(r);
    if (!responses.answered(r) || responses.choice[r] == kNoChoice) continue;
    OptionCounts& chosen = counts[responses.item[r]][responses.score[r]];
    if (chosen.size() <= responses.choice[r]) chosen.resize(responses.choice[r] + 1);
    ++chosen[responses.choice[r]];
  }
  for (std::size_t item = 0; item < coding.size(); ++item) {
    const auto right = by_popularity(counts[item][1]);
    coding[item] = by_popularity(counts[item][0]);
    coding[item].insert(coding[item].begin(), right.empty() ? kNoChoice : right.front());
    coding[item].resize(std::min(coding[item].size(), kMostCodes));
  }
  return coding;
}

Answers::Answers(const Exam& exam, const OptionCoding& coding, std::span<const ItemParameters> items)
    : exam_(exam),
      codes_(long_vector<std::uint8_t>(exam.responses.size())),
      counts_(exam.responses.sitting_count()) {
  const Responses& all = responses();
  for (std::size_t sitting = 0; sitting < sitting_count(); ++sitting) {
    poll_interrupt(sitting);
    for (std::uint32_t r = all.begin(sitting); r < all.end(sitting); ++r) codes_[r] = code_of(all, r, coding);
    drop_rapid_guesses(sitting, items);
    if (has_options()) drop_runs(sitting);
    counts_[sitting] = std::count_if(codes_.begin() + all.begin(sitting), codes_.begin() + all.end(sitting),
                                     [](std::uint8_t code) { return code != kNotCompared; });
  }
}

std::vector<std::uint32_t> Answers::answering_sittings() const {
  std::vector<std::uint32_t> sittings;
  for (std::uint32_t sitting = 0; sitting < sitting_count(); ++sitting) {
    if (count(sitting) > 0) sittings.push_back(sitting);
  }
  return sittings;
}

void Answers::drop_if_mostly_wrong(std::span<const std::uint32_t> responses) {
  const std::size_t right =
      std::ranges::count_if(responses, [&](std::uint32_t r) { return exam_.responses.score[r] == 1; });
  // Guessing between two options gets half right; a leaked key gets far more.
  if (3 * right >= 2 * responses.size()) return;
  for (const std::uint32_t r : responses) codes_[r] = kNotCompared;
}

void Answers::drop_rapid_guesses(std::size_t sitting, std::span<const ItemParameters> items) {
  std::vector<std::uint32_t> rapid;
  for_each(sitting, [&](std::uint32_t r, std::uint32_t item, std::uint8_t /*code*/) {
    if (responses().log_time[r] < items[item].time_intensity + kRapidLogTime) rapid.push_back(r);
  });
  drop_if_mostly_wrong(rapid);
}

void Answers::drop_runs(std::size_t sitting) {
  const Responses& all = responses();
  std::vector<std::uint32_t> order;
  for (std::uint32_t r = all.begin(sitting); r < all.end(sitting); ++r) {
    if (all.choice[r] != kNoChoice) order.push_back(r);
  }
  const auto position = [&](std::uint32_t r) { return all.position[r]; };
  if (!all.position.empty() && !std::ranges::is_sorted(order, {}, position)) {
    std::ranges::stable_sort(order, {}, position);
  }
  const auto label = [&](std::uint32_t r) -> const auto& {
    return exam_.option_names[all.item[r]][all.choice[r]];
  };
  for (auto run = order.begin(); run != order.end();) {
    const auto end = std::find_if(run + 1, order.end(), [&](auto r) { return label(r) != label(*run); });
    if (static_cast<std::size_t>(end - run) >= kGuessedRun) drop_if_mostly_wrong({run, end});
    run = end;
  }
}

}  // namespace forensics
