#include "core/similarity/batches.hpp"

#include <algorithm>
#include <tuple>

#include "core/common/distributions.hpp"
#include "core/common/error.hpp"

namespace forensics {

std::size_t sitting_limit(const Answers& answers) {
  constexpr double kLeast = 5000;
  constexpr double kMost = 60000;
  const Responses& responses = answers.responses();
  const double fill =
      responses.size() / (responses.sitting_count() * std::max(100.0, 1.0 * responses.item_count));
  return static_cast<std::size_t>(answers.has_options() && kMost * fill > kLeast ? kMost * fill : kLeast);
}

Batches make_batches(const FittedAnswers& fitted, std::vector<std::uint32_t> sittings, std::size_t limit) {
  if (sittings.size() <= limit) return {{std::move(sittings)}, {}};

  const Exam& exam = fitted.answers.exam();
  const auto group = [&](std::uint32_t s) { return exam.groups.empty() ? 0 : exam.groups[0].of_sitting[s]; };
  const auto time = [&](std::uint32_t s) {
    return exam.taken_at.empty() || std::isnan(exam.taken_at[s]) ? kInfinity : exam.taken_at[s];
  };
  std::ranges::sort(sittings, {},
                    [&](std::uint32_t s) { return std::tuple(group(s), time(s), fitted.traits[s][0], s); });

  Batches batches;
  for (auto begin = sittings.begin(); begin != sittings.end();) {
    auto end = begin + std::min<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(limit), sittings.end() - begin);
    if (end != sittings.end() && group(*end) != group(*begin)) {
      end = std::ranges::lower_bound(begin, end, group(*end), {}, group);
    }
    batches.sittings.emplace_back(begin, end);
    begin = end;
  }
  batches.note =
      concat("Pairs were compared only within ", batches.sittings.size(), " batches of at most ", limit,
             " sittings, formed by ", exam.groups.empty() ? "" : exam.groups[0].column + " and ",
             exam.taken_at.empty() ? "ability." : "time.");
  return batches;
}

}  // namespace forensics
