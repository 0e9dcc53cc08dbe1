#include "core/rings/key_scoring.hpp"

#include <algorithm>
#include <utility>

#include "core/common/interrupt.hpp"
#include "core/rings/ring_times.hpp"

namespace forensics {
namespace {

constexpr std::size_t kFolds = 10;
constexpr std::size_t kFewestTested = 2000;
constexpr std::size_t kRegrowthCandidates = 300;  // beyond two for each member
constexpr double kBeyondHonest = 4;               // a z that one honest sitting in 30,000 reaches

// A key, and what its members' times have in common, made ready for scoring.
class Scorer {
 public:
  Scorer(const FittedAnswers& fitted, const Key& key) : fitted_(fitted), key_(key) {
    const OptionModel& model = fitted.model;
    for (std::size_t item = 0; item < model.item_count(); ++item) {
      entries_.push_back(entry_of(model, key, item));
      // The log likelihood ratio of each option, for a typical examinee.
      for (std::size_t option = model.first[item]; option < model.first[item + 1]; ++option) {
        boost_.push_back(std::log(key.own[item] + key.taken[option] / model.popularity[option]));
      }
    }
  }

  Scorer(const FittedAnswers& fitted, const Group& group, TimeProfiles times) : Scorer(fitted, group.key) {
    if (!times.empty()) learn_times(group, times);
  }

  KeyScore score(std::uint32_t sitting) const {
    poll_interrupt();
    KeyScore score{.answer_z = leaning(fitted_, sitting, boost_), .time_z = time_z(sitting)};
    fitted_.answers.for_each(sitting, [&](std::uint32_t /*response*/, std::uint32_t item, std::uint8_t code) {
      if (!entries_[item]) return;
      const int is_wrong = *entries_[item] != kRight;
      const int matches = *entries_[item] == code;
      ++score.entries;
      score.matches += matches;
      score.wrong_entries += is_wrong;
      score.wrong_matches += is_wrong * matches;
    });
    return score;
  }

  // Times count for no more than the answers do, so they cannot accuse anyone alone.
  double z(const KeyScore& score) const {
    if (std::isnan(score.time_z)) return score.answer_z;
    return (score.answer_z + time_weight_ * std::min(score.time_z, score.answer_z)) /
           std::hypot(1, time_weight_);
  }

 private:
  // The best weights for two normal scores are their means among users, here from each member against the
  // rest.
  void learn_times(const Group& group, TimeProfiles times) {
    const KeyTally tally(fitted_, group.hypothesis, group.members);
    std::vector<MemberTimes> members;
    std::vector<double> answer_z;
    for (const KeyUser& user : group.members) {
      poll_interrupt();
      const Key others = tally.key_without(user);
      members.push_back({user.sitting, chances_taken(fitted_, others, user.sitting, user.chances)});
      answer_z.push_back(std::sqrt(2 * std::max(user.gain(fitted_, others), 1.0)));
    }
    times_.emplace(fitted_.answers, times, members);

    double time_sum = 0;
    double answer_sum = 0;
    for (std::size_t k = 0; k < members.size(); ++k) {
      const double z = times_->likeness(members[k], true);
      if (std::isnan(z)) continue;
      time_sum += z;
      answer_sum += answer_z[k];
    }
    if (time_sum > 0) time_weight_ = std::min(1.0, time_sum / answer_sum);
  }

  double time_z(std::uint32_t sitting) const {
    if (!times_) return kNaN;
    return times_->likeness({sitting, chances_taken(fitted_, key_, sitting, fitted_.chances_of(sitting))},
                            false);
  }

  const FittedAnswers& fitted_;
  const Key& key_;
  std::vector<std::optional<std::uint8_t>> entries_;  // by item
  std::vector<float> boost_;                          // by option
  std::optional<RingTimes> times_;
  double time_weight_ = 0;
};

// Whatever schooling the model has missed widens the honest scores. Only their upper side matters, and the
// users' own are left out of it.
double honest_spread(std::span<const double> z, std::span<const std::uint32_t> sample) {
  double squares = 0;
  double count = 0;
  for (const std::uint32_t sitting : sample) {
    if (!(z[sitting] > 0 && z[sitting] < kBeyondHonest)) continue;
    squares += z[sitting] * z[sitting];
    ++count;
  }
  return squares > count ? std::sqrt(squares / count) : 1;
}

// Scores sittings, each at most once, and turns the scores into p-values.
class ScoreSheet {
 public:
  explicit ScoreSheet(std::size_t sittings) : scores_(sittings), z_(sittings, kNaN), is_done_(sittings) {}

  void pass_over(std::uint32_t sitting) { is_done_[sitting] = 1; }

  void score(const Scorer& scorer, std::span<const std::uint32_t> sittings) {
    for (const std::uint32_t sitting : sittings) {
      if (std::exchange(is_done_[sitting], 1)) continue;
      scores_[sitting] = scorer.score(sitting);
      z_[sitting] = scorer.z(scores_[sitting]);
    }
  }

  std::vector<KeyScore> finish(std::span<const std::uint32_t> sample) {
    const double spread = honest_spread(z_, sample);
    for (std::size_t sitting = 0; sitting < z_.size(); ++sitting) {
      if (!std::isnan(z_[sitting])) scores_[sitting].log_p = log_normal_upper_tail(z_[sitting] / spread);
    }
    return std::move(scores_);
  }

 private:
  std::vector<KeyScore> scores_;
  std::vector<double> z_;
  Mask is_done_;
};

std::vector<std::uint32_t> sittings_of_their_examinees(const Exam& exam,
                                                       std::span<const std::uint32_t> some) {
  std::vector<std::uint32_t> all;
  for (const std::uint32_t sitting : some) {
    const auto [begin, end] =
        std::equal_range(exam.examinee.begin(), exam.examinee.end(), exam.examinee[sitting]);
    for (auto at = begin; at != end; ++at) all.push_back(at - exam.examinee.begin());
  }
  return all;
}

}  // namespace

std::vector<KeyScore> score_on_key(const FittedAnswers& fitted, const Key& key) {
  const std::vector<std::uint32_t> everyone = fitted.answers.answering_sittings();
  ScoreSheet sheet(fitted.answers.sitting_count());
  sheet.score(Scorer(fitted, key), everyone);
  return sheet.finish(everyone);
}

std::vector<KeyScore> score_on_group(const FittedAnswers& fitted, TimeProfiles times,
                                     const RingSearch& search, const Group& group) {
  const std::vector<std::uint32_t> everyone = fitted.answers.answering_sittings();
  const std::vector<std::uint32_t> members = group.sittings();
  const std::vector<std::uint32_t> nearest = nearest_to(
      fitted, group.key, everyone, kFewestTested + 2 * followers_of(fitted, group, everyone).size());
  const auto candidates =
      std::span(nearest).first(std::min(nearest.size(), kRegrowthCandidates + 2 * members.size()));

  ScoreSheet sheet(fitted.answers.sitting_count());
  for (std::size_t fold = 0; fold < std::min(kFolds, members.size()); ++fold) {
    std::vector<std::uint32_t> left_out;
    for (std::size_t k = fold; k < members.size(); k += kFolds) left_out.push_back(members[k]);
    left_out = sittings_of_their_examinees(fitted.answers.exam(), left_out);
    if (const auto regrown = regrow_without(fitted, search, group, left_out, candidates)) {
      sheet.score(Scorer(fitted, *regrown, times), left_out);
    }
    for (const std::uint32_t sitting : left_out) sheet.pass_over(sitting);
  }

  std::vector<std::uint32_t> sample;
  for (std::size_t k = 0; k < everyone.size(); k += 1 + everyone.size() / kFewestTested) {
    sample.push_back(everyone[k]);
  }
  const Scorer scorer(fitted, group, times);
  sheet.score(scorer, nearest);
  sheet.score(scorer, sample);
  return sheet.finish(sample);
}

}  // namespace forensics
