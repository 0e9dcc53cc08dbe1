#include "core/power/detection_plan.hpp"

#include <algorithm>
#include <numbers>

#include "core/calibration/ability.hpp"
#include "core/common/checks.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

std::vector<std::vector<float>> abilities_by_item(const Responses& responses,
                                                  const Calibration& calibration) {
  const std::vector<Estimate> abilities = estimate_abilities(responses, calibration, AbilityMethod::kEap);
  std::vector<std::vector<float>> by_item(responses.item_count);
  for (std::size_t sitting = 0; sitting < abilities.size(); ++sitting) {
    poll_interrupt(sitting);
    if (std::isnan(abilities[sitting].value)) continue;
    for (std::uint32_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      if (responses.answered(r)) by_item[responses.item[r]].push_back(abilities[sitting].value);
    }
  }
  return by_item;
}

// Steps of the golden ratio keep every leading part of the window spread evenly over the quantiles, so
// no random draws are needed.
std::vector<double> typical_window(const ItemParameters& item, std::vector<float> abilities,
                                   std::size_t size) {
  std::ranges::sort(abilities);
  std::vector<double> p_correct(size);
  for (std::size_t taker = 0; taker < size; ++taker) {
    const double quantile = std::fmod(0.5 + taker * std::numbers::phi, 1);
    p_correct[taker] = item.p_correct(abilities[static_cast<std::size_t>(quantile * abilities.size())]);
  }
  return p_correct;
}

std::optional<std::int32_t> users_at_end(const std::vector<double>& curve, double power) {
  if (curve.empty() || curve.back() < power) return std::nullopt;
  return static_cast<std::int32_t>(curve.size() - 1);
}

}  // namespace

std::vector<UsersNeeded> plan_detection(const Responses& responses, const Calibration& calibration,
                                        const PlanOptions& options) {
  check_level("power", options.power);
  check_range("window_size", options.window_size, 1, kLargestPowerWindow);
  std::vector<std::vector<float>> abilities = abilities_by_item(responses, calibration);
  std::vector<UsersNeeded> plan(responses.item_count);
  for (std::size_t index = 0; index < plan.size(); ++index) {
    const ItemParameters& item = calibration.items[index];
    if (!item.has_score_model() || abilities[index].empty()) continue;
    const PowerStudy study{item.time_discrimination, options.preknowledge, options.levels};
    const auto [combined, response, time] =
        study.curves(typical_window(item, std::move(abilities[index]), options.window_size), options.power);
    plan[index] = {users_at_end(combined, options.power), users_at_end(response, options.power),
                   users_at_end(time, options.power)};
  }
  return plan;
}

}  // namespace forensics
