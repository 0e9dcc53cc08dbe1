#include "core/monitoring/item_watch.hpp"

#include "core/common/interrupt.hpp"
#include "core/detectors/item_shift.hpp"
#include "core/monitoring/shared_answers.hpp"

namespace forensics {
namespace {

// A list drawn up from its first few users is rough. With this many more, their evidence replaces it.
constexpr double kUsersToRevise = 20;

void revise_list(TrackedLeak& leak) {
  if (leak.settled_users < kUsersToRevise) return;
  Names items;
  for (const auto& [name, wager] : leak.wagers) {
    if (wager.log_wealth > 0) items.push_back(name);
  }
  if (std::ssize(items) >= kFewestListAnswers) leak.list.items = std::move(items);
}

// The smaller p-value of two spans: the window alone, for a sudden change, and with what came before it.
std::vector<double> shift_log_p(const ItemWatch& watch, const Memory& memory) {
  std::array<std::vector<ItemScore>, 2> spans;
  for (std::size_t j = 0; j < watch.items.size(); ++j) {
    poll_interrupt();
    const auto found = watch.baseline.items.find(watch.items[j]);
    const ShiftTable& baseline = found == watch.baseline.items.end() ? ShiftTable{} : found->second.shift;
    ShiftTable monitored = watch.survey.items[j].open.shift;
    spans[0].push_back(shift_of(monitored, baseline));
    monitored.add(watch.survey.items[j].settling.shift);
    monitored.add(memory.items.at(watch.items[j]).settled.shift);
    spans[1].push_back(shift_of(monitored, baseline));
  }
  std::vector<double> log_p = against_other_items(spans[0], 0);
  const std::vector<double> longer = against_other_items(spans[1], 0);
  for (std::size_t j = 0; j < log_p.size(); ++j)
    log_p[j] = std::fmin(log_p[j], longer[j]) + std::log(spans.size());
  return log_p;
}

}  // namespace

std::vector<float> ItemWatch::weigh_in_leak(std::size_t list, TrackedLeak& leak) const {
  std::vector<Wager> wagers;
  for (const std::string& name : items)
    wagers.push_back(leak.wagers.contains(name) ? leak.wagers[name] : Wager{});
  const HonestModel model = baseline.model.honest_model_of(items);
  for (const ItemGain& gain : survey.gains) {
    if (gain.list != list || (gain.day + 1) * kDay <= leak.onset.earliest) continue;
    Wager& wager = wagers[gain.item];
    wager.add_day(gain.day, gain.log_ratio, gain.users, model.scores.items[gain.item].answers, horizon_days);
    if (window.settles(gain.day)) leak.wagers[items[gain.item]] = wager;
  }
  revise_list(leak);
  std::vector<float> peaks(wagers.size());
  std::ranges::transform(wagers, peaks.begin(), &Wager::log_peak);
  return peaks;
}

std::vector<Evidence> ItemWatch::test_alone(double corrected_from, Memory& memory) const {
  for (const std::string& name : items) {
    std::erase_if(memory.items[name].lowest,
                  [&](const auto& line) { return line.second.data_through >= corrected_from; });
  }
  // Each day of the horizon has an equal share of the error rate.
  const auto note = [&](const LocalFinding& finding) {
    const double log_p = finding.log_p + std::log(horizon_days);
    if (!(log_p < 0)) return;
    LowestP& lowest = memory.items[items[finding.row]].lowest[finding.line];
    if (log_p < lowest.log_p) lowest = {log_p, window.newest, finding.weight, finding.reason};
  };
  Evidence shift = shift_evidence(shift_log_p(*this, memory));
  for (std::uint32_t j = 0; j < items.size(); ++j)
    note({shift.name, shift.weight, j, shift.log_p[j], shift.explain(j)});
  std::ranges::for_each(survey.on_items, note);

  std::vector<LocalFinding> findings{{shift.name, shift.weight, 0, 0, {}}};
  for (std::uint32_t j = 0; j < items.size(); ++j) {
    for (const auto& [line, lowest] : memory.items[items[j]].lowest)
      findings.push_back({line, lowest.weight, j, lowest.log_p, lowest.reason});
  }
  return lines_of(findings, items.size());
}

void ItemWatch::settle(Memory& memory) const {
  // Counts that are scaled down vary less than true ones, which can only make the test safer.
  const double sittings = memory.shift_sittings + window.recent_settling_count;
  const double kept =
      window.recent_settling_count > 0 ? std::min(kRememberedWindows * window.open_count / sittings, 1.0) : 1;
  for (std::size_t j = 0; j < items.size(); ++j) {
    ItemTotals& settled = memory.items[items[j]].settled;
    const ItemTotals& settling = survey.items[j].settling;
    settled.answered += settling.answered;
    settled.correct += settling.correct;
    ShiftTable remembered;
    remembered.add(settled.shift, static_cast<float>(kept));
    remembered.add(settling.shift, static_cast<float>(kept));
    settled.shift = remembered;
  }
  memory.shift_sittings = kept * sittings;
  memory.open_from = window.open_from;
}

}  // namespace forensics
