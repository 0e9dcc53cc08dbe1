#include "core/rings/ring_items.hpp"

#include <numbers>

#include "core/calibration/speed.hpp"
#include "core/common/interrupt.hpp"
#include "core/statistics/compound_binomial.hpp"

namespace forensics {
namespace {

struct MembersOnItem {
  std::array<std::vector<double>, kMostCodes> p;  // by code, then member
  std::array<std::int64_t, kMostCodes> chosen{};
  double time_saved = 0;  // in standard units
  double timed = 0;

  // The normal score of the mid-p-value of the count that chose this code.
  double z(std::size_t code) const {
    CompoundBinomial count(p[code]);
    const double log_mid =
        log_add(count.upper_tail(chosen[code]).log, count.upper_tail(chosen[code] + 1).log);
    return normal_score_of_log_tail(std::min(log_mid - std::numbers::ln2, -1e-12));
  }
};

std::vector<MembersOnItem> gather(const FittedAnswers& fitted, std::span<const ItemParameters> items,
                                  const Group& ring) {
  constexpr double kLargestResidual = 3;
  const Responses& responses = fitted.answers.responses();
  std::vector<MembersOnItem> gathered(items.size());
  for (const KeyUser& user : ring.members) {
    poll_interrupt();
    const double speed = TimePattern(responses, user.sitting, items).speed().value;
    fitted.answers.for_each(user.sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
      MembersOnItem& members = gathered[item];
      const CodeProbabilities p = fitted.model.probabilities(item, user.traits);
      for (std::size_t k = 0; k < fitted.model.code_count(item); ++k) members.p[k].push_back(p[k]);
      ++members.chosen[code];
      const double residual = items[item].time_residual(responses.log_time[response], speed);
      if (std::isnan(residual)) return;
      members.time_saved -= std::clamp(residual, -kLargestResidual, kLargestResidual);
      ++members.timed;
    });
  }
  return gathered;
}

// Members may have more in common than the key, such as a language. That moves items both ways, and a key
// only one way, so the lower side shows how far.
double lower_spread(std::span<const double> z) {
  double squares = 0;
  double count = 0;
  for (const double value : z) {
    if (!(value < 0)) continue;
    squares += value * value;
    ++count;
  }
  return squares > count ? std::sqrt(squares / count) : 1;
}

}  // namespace

std::vector<double> ring_item_log_p(const FittedAnswers& fitted, std::span<const ItemParameters> items,
                                    const Group& ring) {
  const OptionModel& model = fitted.model;
  const std::vector<MembersOnItem> gathered = gather(fitted, items, ring);
  std::vector<double> right_z(items.size(), kNaN);  // NaN where the key is wrong
  std::vector<double> time_z(items.size(), kNaN);
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (gathered[item].p[kRight].size() < 2) continue;
    if (entry_of(model, ring.key, item).value_or(kRight) == kRight) right_z[item] = gathered[item].z(kRight);
    if (gathered[item].timed > 0) time_z[item] = gathered[item].time_saved / std::sqrt(gathered[item].timed);
  }
  const double answer_spread = lower_spread(right_z);
  const double time_spread = lower_spread(time_z);

  std::vector<double> log_p(items.size(), kNaN);
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (gathered[item].p[kRight].size() < 2) continue;
    // Times are added to each code's count. A key's entry is mostly the right answer, and is weighted so.
    constexpr double kWrongShare = 0.2;
    log_p[item] = kInfinity;
    for (std::size_t code = 0; code < model.code_count(item); ++code) {
      double z = gathered[item].z(code) / answer_spread;
      if (!std::isnan(time_z[item])) z = (z + time_z[item] / time_spread) / std::numbers::sqrt2;
      const double share = code == kRight ? 1 - kWrongShare : kWrongShare / (model.code_count(item) - 1);
      log_p[item] = std::min(log_p[item], log_normal_upper_tail(z) - std::log(share));
    }
    log_p[item] = std::min(log_p[item], 0.0);
  }
  return log_p;
}

}  // namespace forensics
