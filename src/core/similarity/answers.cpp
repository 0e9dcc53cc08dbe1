#include "core/similarity/answers.hpp"

#include <algorithm>
#include <array>

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/similarity/guesses.hpp"

namespace forensics {
namespace {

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
    // The right option scored wrong is a fault in the scoring, and no error that people share.
    if (!right.empty()) std::erase(coding[item], right.front());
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
  GuessFinder guesses(exam, items);
  for (std::size_t sitting = 0; sitting < sitting_count(); ++sitting) {
    poll_interrupt(sitting);
    for (std::uint32_t r = all.begin(sitting); r < all.end(sitting); ++r) codes_[r] = code_of(all, r, coding);
    for (const std::uint32_t r : guesses.find(sitting)) codes_[r] = kNotCompared;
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

}  // namespace forensics
