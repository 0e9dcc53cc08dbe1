// Cells of sittings with like traits, and the bound that lets a whole pair of cells be screened by one rule.
#pragma once

#include "core/similarity/screen.hpp"
#include "core/similarity/traits.hpp"

namespace forensics {

struct SittingCell {
  SittingCell(const FittedAnswers& fitted, std::span<const std::uint32_t> members);

  std::vector<std::uint32_t> sittings;
  AnswerBits bits;
  std::size_t most_answers = 0;
  // By option: its least probability among the members; infinite if none of them answered the item.
  std::vector<float> least_probability;
  std::vector<float> wrong_share;  // by option: the members who chose it; 0 for a right answer
};

// Reorders `sittings`.
std::vector<SittingCell> make_cells(const FittedAnswers& fitted, std::span<std::uint32_t> sittings);

// No pair from these cells with a generalized binomial p-value of `level` or less fails the rule. On each
// item, any such pair agrees by chance at least as often as the least probabilities imply; and its n common
// items do so at least as often as the n items with the lowest of these bounds. So the pair's matches are
// stochastically larger than a compound binomial count, whose critical value is the rule.
// About `seed_share` of the pairs reach its number of wrong matches by chance; none if that is 0.
ScreenRule screen_rule(const OptionModel& model, const SittingCell& first, const SittingCell& second,
                       double level, double seed_share);

}  // namespace forensics
