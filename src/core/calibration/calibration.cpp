#include "core/calibration/calibration.hpp"

#include "core/calibration/score_model.hpp"
#include "core/calibration/time_model.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

struct Coverage {
  std::uint32_t chosen = 0;
  std::uint32_t others = 0;

  bool is_thin() const { return chosen < kCoveredCount && others > 0; }
};

std::vector<std::uint32_t> sittings_with_thin_items(const Responses& responses,
                                                    const std::vector<Coverage>& coverage) {
  std::vector<std::uint32_t> found;
  if (std::ranges::none_of(coverage, &Coverage::is_thin)) return found;
  for (std::uint32_t sitting = 0; sitting < responses.sitting_count(); ++sitting) {
    poll_interrupt(sitting);
    if (std::any_of(responses.item.begin() + responses.begin(sitting),
                    responses.item.begin() + responses.end(sitting),
                    [&](std::uint32_t item) { return coverage[item].is_thin(); }))
      found.push_back(sitting);
  }
  return found;
}

// Estimates the thinly covered items again from everyone who met them, with the rest held.
void extend_to_thin_items(const Responses& responses, const Mask& chosen,
                          const std::vector<ItemParameters>& held, Calibration& calibration) {
  std::vector<Coverage> answers(responses.item_count);
  std::vector<Coverage> times(responses.item_count);
  for (std::size_t sitting = 0; sitting < responses.sitting_count(); ++sitting) {
    poll_interrupt(sitting);
    const auto group = chosen[sitting] ? &Coverage::chosen : &Coverage::others;
    for (std::size_t r = responses.begin(sitting), end = responses.end(sitting); r < end; ++r) {
      answers[responses.item[r]].*group += responses.answered(r);
      times[responses.item[r]].*group += responses.timed(r);
    }
  }

  Calibration extended = calibration;
  for (std::size_t item = 0; item < responses.item_count; ++item) {
    if (!held.empty() && held[item].has_score_model()) answers[item].chosen = kCoveredCount;
    if (!held.empty() && held[item].has_time_model()) times[item].chosen = kCoveredCount;
    if (answers[item].is_thin()) extended.items[item].discrimination = kNaN;
    if (times[item].is_thin()) extended.items[item].time_discrimination = kNaN;
  }
  if (const auto met = sittings_with_thin_items(responses, answers); !met.empty())
    extended = fit_score_model(responses, met, std::move(extended));
  if (const auto met = sittings_with_thin_items(responses, times); !met.empty())
    extended = fit_time_model(responses, met, std::move(extended));

  // Where no item is held, the chosen sittings are too few to describe a population.
  const auto holds = [](const Coverage& coverage) { return coverage.chosen >= kCoveredCount; };
  if (std::ranges::none_of(answers, holds)) calibration.ability_sd = extended.ability_sd;
  if (std::ranges::none_of(times, holds)) calibration.speed_sd = extended.speed_sd;
  calibration.items = std::move(extended.items);
  calibration.converged = calibration.converged && extended.converged;
}

}  // namespace

std::vector<std::uint32_t> chosen_sittings(const Responses& responses, const Mask& sittings) {
  const bool all = std::ranges::count_if(sittings, std::identity()) < kCoveredCount;
  std::vector<std::uint32_t> chosen;
  for (std::uint32_t sitting = 0; sitting < responses.sitting_count(); ++sitting)
    if (all || sittings[sitting]) chosen.push_back(sitting);
  return chosen;
}

Calibration calibrate(const Responses& responses, const Mask& sittings, const CalibrationOptions& options,
                      const std::vector<ItemParameters>& held) {
  const std::vector<std::uint32_t> chosen = chosen_sittings(responses, sittings);
  Calibration calibration{.options = options, .items = held};
  calibration.items.resize(responses.item_count);
  calibration = fit_score_model(responses, chosen, std::move(calibration));
  calibration = fit_time_model(responses, chosen, std::move(calibration));
  if (chosen.size() < responses.sitting_count()) extend_to_thin_items(responses, sittings, held, calibration);
  return calibration;
}

}  // namespace forensics
