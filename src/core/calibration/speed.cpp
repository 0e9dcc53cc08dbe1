#include "core/calibration/speed.hpp"

#include "core/common/interrupt.hpp"

namespace forensics {

TimePattern::TimePattern(const Responses& responses, std::size_t sitting,
                         std::span<const ItemParameters> items, const Mask& use) {
  for (std::size_t r = responses.begin(sitting), end = responses.end(sitting); r < end; ++r) {
    const std::uint32_t item = responses.item[r];
    if (use.empty() || use[item]) add(items[item], responses.log_time[r]);
  }
}

std::vector<Estimate> estimate_speeds(const Responses& responses, const Calibration& calibration,
                                      const Mask& use) {
  std::vector<Estimate> speeds(responses.sitting_count());
  for (std::size_t sitting = 0; sitting < speeds.size(); ++sitting) {
    poll_interrupt(sitting);
    speeds[sitting] = TimePattern(responses, sitting, calibration.items, use).speed();
  }
  return speeds;
}

}  // namespace forensics
