#include "core/data/option_index.hpp"

#include <algorithm>
#include <numeric>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr std::size_t kMostOptions = 250;

}  // namespace

std::uint8_t OptionIndex::add(std::uint32_t item, std::uint32_t label) {
  if (item >= labels_.size()) labels_.resize(item + 1);
  std::vector<std::uint32_t>& labels = labels_[item];
  if (labels.size() > kMostOptions) return 0;  // finish drops them all
  pairs_.number(std::uint64_t{item} << 32 | label);
  numbers_.push_back(static_cast<std::uint8_t>(labels.size()));
  labels.push_back(label);
  return numbers_.back();
}

void OptionIndex::finish(const Labels& options, const std::vector<std::uint32_t>& item_rank, Exam& exam,
                         QualityLog& quality) const {
  const std::vector<std::uint32_t> first_seen = ranks_of(item_rank);
  std::vector<std::vector<std::uint32_t>> renumbered(item_rank.size());
  exam.option_names.resize(item_rank.size());
  for (std::size_t item = 0; item < item_rank.size(); ++item) {
    poll_interrupt(item);
    if (first_seen[item] >= labels_.size()) continue;
    const std::vector<std::uint32_t>& labels = labels_[first_seen[item]];
    if (labels.size() > kMostOptions) {
      quality.note(Flaw::kFreeResponseItem, std::nullopt, exam.item_names[item]);
      continue;
    }
    std::vector<std::uint32_t> order(labels.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, naturally_before, [&](std::uint32_t k) { return options.name(labels[k]); });
    for (const std::uint32_t k : order) exam.option_names[item].emplace_back(options.name(labels[k]));
    renumbered[item] = ranks_of(order);
  }

  Responses& responses = exam.responses;
  for (std::size_t r = 0; r < responses.size(); ++r) {
    poll_interrupt(r);
    const std::vector<std::uint32_t>& numbers = renumbered[responses.item[r]];
    std::uint8_t& choice = responses.choice[r];
    choice = choice < numbers.size() ? static_cast<std::uint8_t>(numbers[choice]) : kNoChoice;
  }
}

}  // namespace forensics
