#include "core/honest/usable.hpp"

#include <array>
#include <map>
#include <utility>

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/honest/rushing.hpp"
#include "core/statistics/conditional_zrt.hpp"

namespace forensics {
namespace {

// A fifth of the item's usual time: Wise and Ma's normative threshold, in the middle of its usual range.
constexpr float kRapid = -1.609F;
// Guessing gets at most half right, even between two options; a leak gets nearly all. A wrong and a right
// answer add these to a margin, which is then positive where over 60% are right.
constexpr std::array kMarginOfScore{-3, 2};

void set_aside_seen_before(const Exam& exam, Responses& responses) {
  constexpr std::uint32_t kNobody = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> last_seen_by(responses.item_count, kNobody);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    const std::uint32_t examinee = exam.examinee[s];
    const bool retakes = (s > 0 && exam.examinee[s - 1] == examinee) ||
                         (s + 1 < exam.examinee.size() && exam.examinee[s + 1] == examinee);
    for (auto r = responses.begin(s); retakes && r < responses.end(s); ++r) {
      if (std::exchange(last_seen_by[responses.item[r]], examinee) == examinee) responses.set_aside(r);
    }
  }
}

// Items that a sitting was credited with, after a fault or by an exemption, are all right and have no time.
void set_aside_credited(const Calibration& calibration, Responses& responses) {
  constexpr std::size_t kFewestCredited = 3;  // as for a list test
  std::vector<std::uint32_t> untimed;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    untimed.clear();
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (!responses.timed(r) && responses.answered(r) &&
          calibration.items[responses.item[r]].has_time_model())
        untimed.push_back(r);
    }
    const auto is_right = [&](std::uint32_t r) { return responses.score[r] == 1; };
    if (untimed.size() < kFewestCredited || untimed.size() == responses.answer_count(s) ||
        !std::ranges::all_of(untimed, is_right))
      continue;
    for (const std::uint32_t r : untimed) responses.set_aside(r);
  }
}

template <typename Use>
void for_each_rapid(const Responses& responses, const Calibration& calibration, Use use) {
  std::vector<float> limit(calibration.items.size());
  for (std::size_t j = 0; j < limit.size(); ++j)
    limit[j] = static_cast<float>(calibration.items[j].time_intensity) + kRapid;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      if (responses.log_time[r] < limit[responses.item[r]]) use(s, r);
    }
  }
}

struct Margins {
  std::vector<std::int64_t> sittings;
  std::vector<std::int64_t> items;
};

Margins margins_of(const Responses& responses, const Calibration& calibration) {
  Margins margins{std::vector<std::int64_t>(responses.sitting_count()),
                  std::vector<std::int64_t>(responses.item_count)};
  for_each_rapid(responses, calibration, [&](std::size_t s, std::uint32_t r) {
    const int margin = kMarginOfScore[responses.score[r] == 1];
    margins.sittings[s] += margin;
    margins.items[responses.item[r]] += margin;
  });
  return margins;
}

Responses neither_seen_nor_rushed(const Exam& exam, const Calibration& calibration) {
  Responses responses;
  responses.item_count = exam.responses.item_count;
  responses.start = exam.responses.start;
  responses.item = long_copy(exam.responses.item);
  responses.score = long_copy(exam.responses.score);
  responses.log_time = long_copy(exam.responses.log_time);
  set_aside_seen_before(exam, responses);
  if (!exam.responses.position.empty())
    set_aside_rushed_endings(exam.responses.position, calibration, responses);
  return responses;
}

// The time model has one mean for full credit and one for the rest. Each partial score's times are moved
// onto the latter, so that times are in effect conditioned on every score.
void level_partial_scores(const std::vector<float>& points, Responses& responses) {
  // Enough imaginary times at the common mean to keep a rare score's own times from cancelling.
  constexpr double kPrior = 5;
  std::vector<CellMoments> short_of_full(responses.item_count);
  std::vector<std::map<float, CellMoments>> by_points(responses.item_count);
  const auto for_each_partial = [&](auto use) {
    for (std::size_t r = 0; r < responses.size(); ++r) {
      poll_interrupt(r);
      if (responses.score[r] != 0 || !responses.timed(r)) continue;
      use(responses.log_time[r], by_points[responses.item[r]][points[r]], short_of_full[responses.item[r]]);
    }
  };
  for_each_partial([](float log_time, CellMoments& cell, CellMoments& all) {
    cell.add(log_time);
    all.add(log_time);
  });
  for_each_partial([](float& log_time, const CellMoments& cell, const CellMoments& all) {
    log_time -= static_cast<float>((cell.mean - all.mean) * cell.count / (cell.count + kPrior));
  });
}

}  // namespace

std::vector<std::int64_t> rapid_margins(const Exam& exam, const Calibration& calibration) {
  return margins_of(neither_seen_nor_rushed(exam, calibration), calibration).items;
}

Responses usable_responses(const Exam& exam, const Calibration& calibration,
                           const std::vector<std::int64_t>& item_margins) {
  Responses responses = neither_seen_nor_rushed(exam, calibration);
  // Rapid answers are guesses unless both the sitting's and the item's are too often right for that. One
  // answer's own luck must hardly count, or the lucky guesses would be left looking like a leak.
  Margins margins = margins_of(responses, calibration);
  if (!item_margins.empty()) margins.items = item_margins;
  for_each_rapid(responses, calibration, [&](std::size_t s, std::uint32_t r) {
    if (margins.sittings[s] <= 0 || margins.items[responses.item[r]] <= 0) responses.set_aside(r);
  });
  set_aside_credited(calibration, responses);
  if (!exam.responses.points.empty()) level_partial_scores(exam.responses.points, responses);
  return responses;
}

}  // namespace forensics
