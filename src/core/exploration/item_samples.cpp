#include "core/exploration/item_samples.hpp"

#include <algorithm>

#include "core/common/interrupt.hpp"

namespace forensics {

std::vector<std::vector<float>> item_samples(const Responses& responses, std::span<const float> values,
                                             const Mask& group, bool member) {
  std::vector<std::vector<float>> samples(responses.item_count);
  for (std::size_t s = 0; s < group.size(); ++s) {
    poll_interrupt();
    if (static_cast<bool>(group[s]) != member) continue;
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      if (!std::isnan(values[r])) samples[responses.item[r]].push_back(values[r]);
    }
  }
  for (std::vector<float>& sample : samples) {
    poll_interrupt();
    std::ranges::sort(sample);
  }
  return samples;
}

}  // namespace forensics
