#include "core/detectors/item_shift.hpp"

#include "core/common/interrupt.hpp"
#include "core/detectors/shift_table.hpp"

namespace forensics {
namespace {

std::vector<double> shift_log_p(const Responses& responses, const Residuals& residuals,
                                const Mask& is_baseline) {
  std::vector<std::array<ShiftTable, 2>> tables(responses.item_count);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      tables[responses.item[r]][is_baseline[s]].add(residuals.p[r], responses.score[r], residuals.z[r]);
    }
  }
  std::vector<ItemScore> shifts;
  for (const auto& [monitored, baseline] : tables) {
    poll_interrupt();
    shifts.push_back(shift_of(monitored, baseline));
  }
  return against_other_items(shifts, 0);
}

}  // namespace

std::vector<Mask> baselines_of(const Exam& exam) {
  if (has_reference(exam)) return {exam.is_reference};
  std::vector<double> dates = exam.taken_at;
  std::erase_if(dates, [](double date) { return std::isnan(date); });
  std::ranges::sort(dates);
  std::vector<Mask> baselines;
  for (std::size_t quarters = 1; quarters < 4 && !dates.empty(); ++quarters) {
    const double end = dates[dates.size() * quarters / 4];
    Mask earlier;
    for (const double date : exam.taken_at) earlier.push_back(date < end);
    if (end > dates.front() && (baselines.empty() || baselines.back() != earlier))
      baselines.push_back(earlier);
  }
  return baselines;
}

Evidence item_shift(const Responses& responses, const Residuals& residuals,
                    const std::vector<Mask>& baselines) {
  std::vector<double> log_p(responses.item_count, kNaN);
  for (const Mask& baseline : baselines) {
    const std::vector<double> against = shift_log_p(responses, residuals, baseline);
    for (std::size_t j = 0; j < log_p.size(); ++j) log_p[j] = std::fmin(log_p[j], against[j]);
  }
  for (double& value : log_p) value = std::min(value + std::log(baselines.size()), 0.0);
  return shift_evidence(std::move(log_p));
}

Evidence shift_evidence(std::vector<double> log_p) {
  return {.name = "shift",
          .log_p = std::move(log_p),
          .explain = [](std::size_t /*item*/) -> std::string {
            return "It gets more right answers, or quicker ones, than it did from baseline sittings of the "
                   "same ability and speed.";
          },
          .weight = kMainWeight};
}

}  // namespace forensics
