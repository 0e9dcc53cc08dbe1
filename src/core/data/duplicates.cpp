#include "core/data/duplicates.hpp"

#include <bit>
#include <set>
#include <unordered_set>

#include "core/common/interrupt.hpp"
#include "core/common/scramble.hpp"

namespace forensics {
namespace {

// A constant may stand in for unknown times, and a few coarse ones can agree by chance.
bool has_varied_times(const Responses& responses, std::size_t sitting) {
  constexpr std::size_t kFewestDifferent = 8;
  std::set<float> times;
  for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
    if (responses.timed(r)) times.insert(responses.log_time[r]);
  }
  return times.size() >= kFewestDifferent;
}

}  // namespace

std::vector<std::uint32_t> duplicate_sittings(const Responses& responses) {
  std::unordered_set<std::uint64_t> seen;
  std::vector<std::uint32_t> duplicates;
  for (std::uint32_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    std::uint64_t hash = 0;
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      const std::uint64_t time = std::bit_cast<std::uint32_t>(responses.log_time[r]);
      const std::uint32_t answer = 3 * responses.item[r] + (responses.score[r] - kUnanswered);
      hash += scramble(time << 32 | answer);
    }
    if (!seen.insert(hash).second && has_varied_times(responses, s)) duplicates.push_back(s);
  }
  return duplicates;
}

void clear_answers(std::size_t sitting, Responses& responses) {
  for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
    responses.set_aside(r);
    if (!responses.choice.empty()) responses.choice[r] = kNoChoice;
    if (!responses.points.empty()) responses.points[r] = NAN;
  }
}

}  // namespace forensics
