#include "core/leaks/sample.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/common/random.hpp"

namespace forensics {
namespace {

// With 2,000 answers an item, its parameters are known far better than any one response can be told.
// A large pool makes do with a tenth of that, as does the bound on the work.
std::size_t room_for(const Responses& responses) {
  return std::clamp<std::size_t>(200 * responses.item_count, 400'000, 2'000'000);
}

// Marks sittings in the given order until they hold `room` responses, and returns the room left.
std::size_t fill(const Responses& responses, const std::vector<std::uint32_t>& order, std::size_t room,
                 Mask& chosen) {
  for (const std::uint32_t s : order) {
    if (room == 0) break;
    if (!std::exchange(chosen[s], true))
      room -= std::min<std::size_t>(room, responses.end(s) - responses.begin(s));
  }
  return room;
}

}  // namespace

Mask draw_sittings(const Responses& responses, const Mask& is_reference) {
  const std::vector<std::uint32_t> order =
      Random(1).sample(responses.sitting_count(), responses.sitting_count());
  std::vector<std::uint32_t> reference;
  std::vector<std::uint32_t> monitored;
  for (const std::uint32_t s : order) (is_reference[s] ? reference : monitored).push_back(s);
  Mask drawn(responses.sitting_count());
  const std::size_t half = room_for(responses) / 2;
  const std::size_t left = fill(responses, monitored, half + fill(responses, reference, half, drawn), drawn);
  fill(responses, reference, left, drawn);
  return drawn;
}

Sample take_sample(const Responses& responses, const Mask& is_reference, const Mask& drawn,
                   const std::vector<float>& suspicion) {
  std::vector<std::uint32_t> order(suspicion.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t s) { return suspicion[s]; });
  Mask chosen = drawn;
  fill(responses, order, room_for(responses) / 2, chosen);

  Sample sample;
  sample.responses.item_count = responses.item_count;
  for (std::uint32_t s = 0; s < chosen.size(); ++s) {
    if (!chosen[s]) continue;
    const auto append = [&](auto& to, const auto& from) {
      to.insert(to.end(), from.begin() + responses.begin(s), from.begin() + responses.end(s));
    };
    append(sample.responses.item, responses.item);
    append(sample.responses.score, responses.score);
    append(sample.responses.log_time, responses.log_time);
    sample.responses.start.push_back(sample.responses.size());
    sample.origin.push_back(s);
    sample.is_drawn.push_back(drawn[s]);
    sample.is_reference.push_back(is_reference[s]);
  }
  return sample;
}

}  // namespace forensics
