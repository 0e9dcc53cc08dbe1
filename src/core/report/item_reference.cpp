#include "core/report/item_reference.hpp"

#include "core/calibration/calibration.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// Plain sums, since CellMoments::add divides, and this runs over every response.
struct Sums {
  std::uint32_t responses = 0;
  std::uint32_t times = 0;
  double sum = 0;
  double squares = 0;

  CellMoments moments() const {
    if (times == 0) return {};
    const double spread = squares - sum * sum / times;
    return {static_cast<double>(times), sum / times, spread > 1e-9 * squares ? spread : 0};
  }
};

// Unanswered, wrong and right.
using SumsByScore = std::array<Sums, 3>;

std::vector<SumsByScore> sum_over(const Exam& exam, const std::vector<Verdict>& sittings, bool reference) {
  const Responses& responses = exam.responses;
  std::vector<SumsByScore> items(responses.item_count);
  for (std::size_t s = 0; s < sittings.size(); ++s) {
    poll_interrupt(s);
    if (is_suspect(sittings[s]) || (exam.is_reference[s] != 0) != reference) continue;
    for (std::size_t r = responses.begin(s), end = responses.end(s); r < end; ++r) {
      Sums& sums = items[responses.item[r]][responses.score[r] + 1];
      ++sums.responses;
      if (!responses.timed(r)) continue;
      const double log_time = responses.log_time[r];
      ++sums.times;
      sums.sum += log_time;
      sums.squares += log_time * log_time;
    }
  }
  return items;
}

void add(ItemReference& item, const SumsByScore& sums) {
  item.answers += sums[1].responses + sums[2].responses;
  item.correct += sums[2].responses;
  for (const int score : {0, 1}) item.log_times[score].merge(sums[score + 1].moments());
}

}  // namespace

std::vector<ItemReference> item_references(const Exam& exam, const std::vector<Verdict>& sittings) {
  std::vector<ItemReference> items(exam.responses.item_count);
  const std::vector<SumsByScore> reference = sum_over(exam, sittings, true);
  for (std::size_t j = 0; j < items.size(); ++j) {
    add(items[j], reference[j]);
    items[j].from_reference = items[j].answers >= kCoveredCount;
  }
  if (std::ranges::all_of(items, &ItemReference::from_reference)) return items;
  const std::vector<SumsByScore> others = sum_over(exam, sittings, false);
  for (std::size_t j = 0; j < items.size(); ++j) {
    if (!items[j].from_reference) add(items[j], others[j]);
  }
  return items;
}

}  // namespace forensics
