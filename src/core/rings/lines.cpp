#include "core/rings/lines.hpp"

#include <map>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/persons/score_fit.hpp"
#include "core/rings/key_scoring.hpp"
#include "core/rings/ring_items.hpp"

namespace forensics {
namespace {

constexpr double kListedLevel = 1e-3;    // for a sitting outside a ring to be shown with it
constexpr double kTentativeShare = 0.1;  // of the line's error rate, for evidence that only ranks

// Each sitting's best score over several keys.
class BestKeys {
 public:
  BestKeys(const Answers& answers, std::string name)
      : line_{std::move(name), std::vector(answers.sitting_count(), kNaN), {}, kMainWeight} {
    best_.resize(answers.sitting_count());
    for (const std::uint32_t sitting : answers.answering_sittings()) line_.log_p[sitting] = 0;
  }

  // The key has this share of the line's error rate. `least_p` is added to each p-value.
  void offer(const std::vector<KeyScore>& scores, double share, std::string description, double least_p = 0) {
    for (std::size_t sitting = 0; sitting < scores.size(); ++sitting) {
      if (std::isnan(scores[sitting].log_p)) continue;
      const double log_p = log_add(scores[sitting].log_p - std::log(share), std::log(least_p));
      if (log_p >= line_.log_p[sitting]) continue;
      line_.log_p[sitting] = log_p;
      best_[sitting] = {descriptions_.size(), scores[sitting]};
    }
    descriptions_.push_back(std::move(description));
  }

  Evidence finish() {
    line_.explain = [best = std::move(best_), descriptions = std::move(descriptions_)](std::size_t sitting) {
      const auto& [key, score] = best[sitting];
      return concat("Gave ", score.matches, " of the ", score.entries, " answers in ", descriptions.at(key),
                    ", including ", score.wrong_matches, " of its ", score.wrong_entries, " wrong answers.");
    };
    return std::move(line_);
  }

 private:
  Evidence line_;
  std::vector<std::pair<std::size_t, KeyScore>> best_;
  std::vector<std::string> descriptions_;
};

std::vector<KeyEntry> entries_of(const FittedAnswers& fitted, const Group& ring) {
  const OptionModel& model = fitted.model;
  std::vector<std::uint32_t> answered(model.item_count());
  std::vector<std::uint32_t> chosen(model.option_count());
  for (const KeyUser& user : ring.members) {
    fitted.answers.for_each(user.sitting,
                            [&](std::uint32_t /*response*/, std::uint32_t item, std::uint8_t code) {
                              ++answered[item];
                              ++chosen[model.first[item] + code];
                            });
  }
  std::vector<KeyEntry> entries;
  for (std::uint32_t item = 0; item < model.item_count(); ++item) {
    const auto code = entry_of(model, ring.key, item);
    if (!code || chosen[model.first[item] + *code] == 0) continue;
    const std::size_t option = model.first[item] + *code;
    entries.push_back({item, model.coding[item][*code], *code == kRight, ring.key.belief[option],
                       answered[item], chosen[option], model.popularity[option]});
  }
  return entries;
}

Ring describe(const FittedAnswers& fitted, const TestedGroup& tested, const std::vector<KeyScore>& scores) {
  Ring ring{tested.log_p,
            tested.log_odds_over_schooling,
            tested.group.hypothesis.use_rate,
            entries_of(fitted, tested.group),
            {}};
  Mask is_member(scores.size());
  for (const KeyUser& user : tested.group.members) is_member[user.sitting] = 1;
  const double log_level = std::log(std::min(kListedLevel, 1.0 / scores.size()));
  for (std::uint32_t sitting = 0; sitting < scores.size(); ++sitting) {
    if (is_member[sitting] || scores[sitting].log_p < log_level) {
      ring.sittings.push_back({sitting, is_member[sitting] != 0, scores[sitting]});
    }
  }
  return ring;
}

// A middling score on a ring's key is far more often an honest person's than a user's. Where the odds are
// against use, they multiply the odds of the p-value, which can only raise it. Scores that could flag are
// untouched, and the rest keep the share that any tentative evidence has, so that they still rank.
std::vector<KeyScore> discount_unlikely_users(std::vector<KeyScore> scores, std::size_t members) {
  constexpr double kWeakUserZ = 5;

  const double log_prior_odds = std::log(1.0 * scores.size() / members);
  for (KeyScore& score : scores) {
    if (!(score.log_p < 0)) continue;
    const double log_ratio = kWeakUserZ * (normal_score_of_log_tail(score.log_p) - kWeakUserZ / 2);
    const double odds = std::clamp(std::exp(log_prior_odds - log_ratio), 1.0, 1 / kTentativeShare);
    score.log_p += std::log(odds) - std::log1p((odds - 1) * std::exp(score.log_p));
  }
  return scores;
}

// An entry that names an option too rare to be compared is left out.
Key as_key(const OptionModel& model, const SuppliedKey& supplied) {
  Key key(model);
  for (std::size_t item = 0; item < model.item_count(); ++item) {
    const auto& options = model.coding[item];
    const auto found = std::ranges::find(options, supplied.options[item]);
    if (supplied.options[item] == kNoChoice || found == options.end()) continue;
    const std::size_t option = model.first[item] + (found - options.begin());
    key.belief[option] = 1;
    key.taken[option] = kUsualUseRate;
    key.own[item] = 1 - kUsualUseRate;
  }
  return key;
}

// Two able people who lost the same items, to a fault or to a topic never taught, have the same scores too.
// But then others are like them as well, or neither fits the model as someone who was copied from does.
bool could_be_a_copy(const Answers& answers, const Calibration& calibration, const PairResults& pairs,
                     const SimilarPair& pair) {
  if (answers.has_options()) return true;
  if (pairs.similar_count[pair.first] > 1 || pairs.similar_count[pair.second] > 1) return false;
  constexpr double kMisfit = 1.96;  // on either side: losing just the hardest items fits too well
  const auto fits = [&](std::uint32_t sitting) {
    poll_interrupt();
    AnswerPattern pattern;
    pattern.assign(answers.responses(), sitting, calibration.items);
    return !(std::abs(score_fit(pattern, population_of(calibration)).lz_star) > kMisfit);
  };
  return fits(pair.first) || fits(pair.second);
}

}  // namespace

Evidence pair_line(const Answers& answers, const Calibration& calibration, const PairResults& pairs) {
  Evidence line{"pair", std::vector(answers.sitting_count(), kNaN), {}};
  std::map<std::size_t, SimilarPair> closest;
  for (std::size_t sitting = 0; sitting < line.log_p.size(); ++sitting) {
    if (pairs.partner_count[sitting] == 0) continue;
    line.log_p[sitting] = 0;
    const SimilarPair& pair = pairs.closest[sitting];
    if (pair.schooled_log_p >= 0 || !could_be_a_copy(answers, calibration, pairs, pair)) continue;
    line.log_p[sitting] = std::min(0.0, pair.schooled_log_p + std::log(pairs.partner_count[sitting]));
    closest[sitting] = pair;
  }
  line.explain = [closest = std::move(closest)](std::size_t sitting) -> std::string {
    const auto found = closest.find(sitting);
    if (found == closest.end()) return "Answered unlike any other examinee.";
    const SimilarPair& pair = found->second;
    return concat("Agreed with one other examinee on ", pair.same_right + pair.same_wrong, " of ",
                  pair.common_items, " items, ", pair.same_wrong, " of them wrong, where ",
                  std::lround(pair.expected_matches), " agreements were expected.");
  };
  return line;
}

Evidence ring_line(const FittedAnswers& fitted, TimeProfiles times, const RingSearch& search,
                   std::vector<Ring>& rings) {
  BestKeys best(fitted.answers, "ring");
  for (const TestedGroup& ring : search.rings) {
    const std::vector<KeyScore> scores = score_on_group(fitted, times, search, ring.group);
    rings.push_back(describe(fitted, ring, scores));
    best.offer(discount_unlikely_users(scores, ring.group.members.size()),
               (1 - kTentativeShare) / search.rings.size(), concat("the key of ring ", rings.size()));
  }
  // A group too weak to be a ring may be a school. Its key ranks the sittings, but gives no p-value under
  // 1 / N, so it can never start a flag.
  if (!search.best_of_the_rest.members.empty()) {
    best.offer(score_on_group(fitted, {}, search, search.best_of_the_rest),
               rings.empty() ? 1 : kTentativeShare, "the common pattern of a group that may be chance",
               1.0 / fitted.answers.sitting_count());
  }
  Evidence line = best.finish();
  line.can_flag = !rings.empty();
  return line;
}

Evidence ring_item_line(const FittedAnswers& fitted, std::span<const ItemParameters> items,
                        const RingSearch& search) {
  Evidence line{"ring", std::vector(items.size(), kNaN), {}, kMainWeight};
  std::vector<std::size_t> ring_of(items.size());
  for (std::size_t ring = 0; ring < search.rings.size(); ++ring) {
    const std::vector<double> log_p = ring_item_log_p(fitted, items, search.rings[ring].group);
    for (std::size_t item = 0; item < items.size(); ++item) {
      const double corrected = std::min(log_p[item] + std::log(search.rings.size()), 0.0);
      if (std::isnan(log_p[item]) || corrected >= line.log_p[item]) continue;
      line.log_p[item] = corrected;
      ring_of[item] = ring + 1;
    }
  }
  line.explain = [ring_of = std::move(ring_of)](std::size_t item) {
    return concat("The members of ring ", ring_of[item],
                  " agreed on it more often, or more quickly, than their own work explains.");
  };
  return line;
}

Evidence key_line(const FittedAnswers& fitted, std::span<const SuppliedKey> keys,
                  std::vector<KeyResults>& results) {
  BestKeys best(fitted.answers, "key");
  for (const SuppliedKey& key : keys) {
    results.push_back({key.name, score_on_key(fitted, as_key(fitted.model, key))});
    best.offer(results.back().scores, 1.0 / keys.size(), concat("the leaked key \"", key.name, '"'));
  }
  return best.finish();
}

}  // namespace forensics
