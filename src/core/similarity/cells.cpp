#include "core/similarity/cells.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr float kUnseen = std::numeric_limits<float>::infinity();
constexpr float kWidestCell = 0.3;  // in SDs of ability
constexpr double kRoundingMargin = 1.001;

// Halves the sittings along the trait on which they differ most, as in a k-d tree.
void split(const FittedAnswers& fitted, std::span<std::uint32_t> sittings, const Traits& importance,
           std::size_t cell_size, std::vector<SittingCell>& cells) {
  poll_interrupt();
  if (sittings.empty()) return;
  Traits lowest = fitted.traits[sittings.front()];
  Traits highest = lowest;
  for (const std::uint32_t sitting : sittings) {
    lowest = lowest.cwiseMin(fitted.traits[sitting]);
    highest = highest.cwiseMax(fitted.traits[sitting]);
  }
  // With ability alone, only the few cells in its tails are wide, and they would let most of their pairs
  // through.
  const bool is_wide = fitted.model.factor_count == 0 && highest[0] - lowest[0] > kWidestCell;
  if (sittings.size() <= (is_wide ? cell_size / 8 : cell_size)) {
    cells.emplace_back(fitted, sittings);
    return;
  }
  Eigen::Index trait = 0;
  (highest - lowest).cwiseProduct(importance).maxCoeff(&trait);
  std::ranges::sort(sittings, {}, [&](std::uint32_t s) { return std::pair(fitted.traits[s][trait], s); });
  split(fitted, sittings.first(sittings.size() / 2), importance, cell_size, cells);
  split(fitted, sittings.subspan(sittings.size() / 2), importance, cell_size, cells);
}

// Critical values for the first 0, 1, 2, ... trials, by Lord and Wingersky's recursion on the upper tail.
std::vector<std::int64_t> critical_values(std::span<const double> p, double level) {
  const auto count = static_cast<Eigen::Index>(p.size());
  Eigen::ArrayXd tail = Eigen::VectorXd::Unit(count + 2, 0);
  Eigen::ArrayXd last = tail;
  std::vector<std::int64_t> critical{level < 1 ? 1 : 0};
  for (Eigen::Index n = 1; n <= count; ++n) {
    tail.swap(last);
    tail.segment(1, n) = p[n - 1] * last.head(n) + (1 - p[n - 1]) * last.segment(1, n);
    critical.push_back(critical.back() + (tail[critical.back()] > level ? 1 : 0));
  }
  return critical;
}

// Wrong matches are about Poisson, and the square root of such a count about normal with SD 1/2.
std::int64_t rare_count(double mean, double share) {
  return std::max<std::int64_t>(2, std::lround(std::pow(std::sqrt(mean) - normal_quantile(share) / 2, 2)));
}

}  // namespace

SittingCell::SittingCell(const FittedAnswers& fitted, std::span<const std::uint32_t> members)
    : sittings(members.begin(), members.end()),
      bits(fitted.answers, members, fitted.model.most_codes()),
      least_probability(fitted.model.option_count(), kUnseen),
      wrong_share(fitted.model.option_count()) {
  const OptionModel& model = fitted.model;
  const float share = 1.0F / members.size();
  Mask is_answered(model.item_count());
  for (const std::uint32_t sitting : members) {
    most_answers = std::max<std::size_t>(most_answers, fitted.answers.count(sitting));
    fitted.answers.for_each(sitting, [&](std::uint32_t /*response*/, std::uint32_t item, std::uint8_t code) {
      is_answered[item] = 1;
      wrong_share[model.first[item] + code] += share;
    });
  }

  // Each probability is log-concave in ability, so without factors it is least at an end of the cell.
  const auto [lowest, highest] =
      std::ranges::minmax(members, {}, [&](std::uint32_t s) { return fitted.traits[s][0]; });
  const std::array ends{lowest, highest};
  for (std::size_t item = 0; item < model.item_count(); ++item) {
    if (!is_answered[item]) continue;
    wrong_share[model.first[item] + kRight] = 0;
    float* least = &least_probability[model.first[item]];
    for (const std::uint32_t sitting : model.factor_count == 0 ? ends : members) {
      const CodeProbabilities p = model.probabilities(item, fitted.traits[sitting]);
      for (std::size_t k = 0; k < model.code_count(item); ++k) least[k] = std::min(least[k], p[k]);
    }
  }
}

std::vector<SittingCell> make_cells(const FittedAnswers& fitted, std::span<std::uint32_t> sittings) {
  Traits importance = Traits::Zero();
  for (const Traits& slopes : fitted.model.slopes) importance += slopes.cwiseAbs();
  // Small cells bound more tightly, which matters with factors, but each pair of cells costs a rule.
  constexpr std::size_t kLargest = 256;
  const auto balanced = static_cast<std::size_t>(2 * std::sqrt(sittings.size()));
  std::vector<SittingCell> cells;
  split(fitted, sittings, importance,
        fitted.model.factor_count == 0 ? kLargest : std::min(balanced, kLargest), cells);
  return cells;
}

ScreenRule screen_rule(const OptionModel& model, const SittingCell& first, const SittingCell& second,
                       double level, double seed_share) {
  std::vector<double> least_match;
  for (std::size_t item = 0; item < model.item_count(); ++item) {
    double p = 0;
    for (std::size_t option = model.first[item]; option < model.first[item + 1]; ++option) {
      p += double{first.least_probability[option]} * second.least_probability[option];
    }
    if (std::isfinite(p)) least_match.push_back(std::min(p, 1.0));
  }
  std::ranges::sort(least_match);
  least_match.resize(std::min({least_match.size(), first.most_answers, second.most_answers}));

  const double wrong_matches =
      std::inner_product(first.wrong_share.begin(), first.wrong_share.end(), second.wrong_share.begin(), 0.0);
  return {critical_values(least_match, level * kRoundingMargin),
          seed_share > 0 ? rare_count(wrong_matches, seed_share) : std::numeric_limits<std::int64_t>::max()};
}

}  // namespace forensics
