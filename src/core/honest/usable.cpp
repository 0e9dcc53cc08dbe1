#include "core/honest/usable.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// A fifth of the item's usual time: Wise and Ma's normative threshold, in the middle of its usual range.
constexpr float kRapid = -1.609F;
// Guessing gets at most half right, even between two options; a leak gets nearly all.
constexpr double kBetterThanGuessing = 0.6;
// About one honest sitting in a hundred has an ending this odd. Losing that ending costs little.
constexpr double kRushedZ = 3;
constexpr std::size_t kShortestEnding = 3;

std::size_t set_aside_seen_before(const Exam& exam, Responses& responses) {
  constexpr std::uint32_t kNobody = std::numeric_limits<std::uint32_t>::max();
  std::vector<std::uint32_t> last_seen_by(responses.item_count, kNobody);
  std::size_t count = 0;
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    const std::uint32_t examinee = exam.examinee[s];
    const bool retakes = (s > 0 && exam.examinee[s - 1] == examinee) ||
                         (s + 1 < exam.examinee.size() && exam.examinee[s + 1] == examinee);
    for (auto r = responses.begin(s); retakes && r < responses.end(s); ++r) {
      if (std::exchange(last_seen_by[responses.item[r]], examinee) == examinee)
        count += set_aside(responses, r);
    }
  }
  return count;
}

// Rapid wrong answers are guesses. So are rapid right ones, unless the sitting has too many for luck.
std::size_t set_aside_guesses(const std::vector<float>& usual, std::size_t sitting, Responses& responses) {
  const auto is_rapid = [&](std::uint32_t r) {
    return responses.log_time[r] - usual[responses.item[r]] < kRapid;
  };
  int rapid = 0;
  int right = 0;
  for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
    if (!is_rapid(r)) continue;
    ++rapid;
    right += responses.score[r];
  }
  std::size_t count = 0;
  for (auto r = responses.begin(sitting); right < rapid && r < responses.end(sitting); ++r) {
    if (is_rapid(r) && (responses.score[r] == 0 || right <= kBetterThanGuessing * rapid)) {
      count += set_aside(responses, r);
    }
  }
  return count;
}

// Totals over a run of responses, against what the items usually get.
struct Run {
  double gain = 0;  // right answers beyond the usual
  double gain_variance = 0;
  double time = 0;  // deviations from the usual log time, weighted by their precision
  double time_weight = 0;

  void operator+=(const Run& other) {
    gain += other.gain;
    gain_variance += other.gain_variance;
    time += other.time;
    time_weight += other.time_weight;
  }
};

// How far an ending's mean lies above the rest's, in standard errors.
double contrast(double ending, double ending_weight, double all, double all_weight) {
  const double variance = ending_weight * (1 - ending_weight / all_weight);
  return variance > 1e-9 ? (ending - all * ending_weight / all_weight) / std::sqrt(variance) : 0;
}

// Finds the ending, of at most half a sitting, that is most plainly both worse and faster than the rest.
// An ending that is answered better than the rest is never rushed: it may be a leak.
class RushFinder {
 public:
  RushFinder(const Exam& exam, const Calibration& calibration)
      : position_(exam.responses.position), items_(calibration.items) {
    for (const ItemParameters& item : items_) usual_p_.push_back(item.p_correct(0));
  }

  std::size_t set_aside_ending(std::size_t sitting, Responses& responses) {
    order_.clear();
    for (auto r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      if (!responses.answered(r) || std::isnan(usual_p_[responses.item[r]])) continue;
      if (position_[r] >= order_.size()) order_.resize(position_[r] + 1, kNone);
      order_[position_[r]] = r;
    }
    std::erase(order_, kNone);
    std::reverse(order_.begin(), order_.end());

    Run all;
    for (const std::uint32_t r : order_) all += run_of(responses, r);
    Run ending;
    double worst = kRushedZ;
    std::size_t rushed = 0;
    for (std::size_t length = 1; length <= order_.size() / 2; ++length) {
      ending += run_of(responses, order_[length - 1]);
      const double worse = -contrast(ending.gain, ending.gain_variance, all.gain, all.gain_variance);
      if (length < kShortestEnding || worse <= 0) continue;
      const double faster = -contrast(ending.time, ending.time_weight, all.time, all.time_weight);
      const double z = std::max(worse, (worse + faster) / std::numbers::sqrt2);
      if (z > worst) {
        worst = z;
        rushed = length;
      }
    }
    for (std::size_t k = 0; k < rushed; ++k) set_aside(responses, order_[k]);
    return rushed;
  }

 private:
  static constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

  Run run_of(const Responses& responses, std::uint32_t r) const {
    const ItemParameters& item = items_[responses.item[r]];
    const double p = usual_p_[responses.item[r]];
    Run run{.gain = responses.score[r] - p, .gain_variance = p * (1 - p)};
    if (responses.timed(r) && item.has_time_model()) {
      run.time_weight = item.time_discrimination * item.time_discrimination;
      run.time = run.time_weight * (responses.log_time[r] - item.time_intensity);
    }
    return run;
  }

  const std::vector<std::uint16_t>& position_;
  const std::vector<ItemParameters>& items_;
  std::vector<double> usual_p_;
  std::vector<std::uint32_t> order_;  // the sitting's responses, the last first
};

}  // namespace

UsableResponses usable_responses(const Exam& exam, const Calibration& calibration) {
  UsableResponses usable;
  Responses& responses = usable.responses;
  responses.item_count = exam.responses.item_count;
  responses.start = exam.responses.start;
  responses.item = exam.responses.item;
  responses.score = exam.responses.score;
  responses.log_time = exam.responses.log_time;
  usable.seen_before = set_aside_seen_before(exam, responses);

  std::vector<float> usual;
  for (const ItemParameters& item : calibration.items)
    usual.push_back(static_cast<float>(item.time_intensity));
  RushFinder rushes(exam, calibration);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    if (!exam.responses.position.empty()) usable.rushed += rushes.set_aside_ending(s, responses);
    usable.rapid_guesses += set_aside_guesses(usual, s, responses);
  }
  return usable;
}

}  // namespace forensics
