#include "core/rings/growth.hpp"

#include <algorithm>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr int kPatience = 3;  // rounds without a better group
constexpr int kMostRounds = 40;
constexpr std::size_t kShortlist = 100;  // beyond four for each member
constexpr std::size_t kSpareTrials = 6;  // sittings tried in a round, beyond those that could join

// The prior is 1 / (m (m - 1)) on the size m, which sums to 1, and even over the groups of each size.
double log_group_prior(double sittings, double size) {
  return log_gamma(size + 1) + log_gamma(sittings - size + 1) - log_gamma(sittings + 1) -
         std::log(size * (size - 1));
}

class Growth {
 public:
  Growth(const FittedAnswers& fitted, const KeyHypothesis& hypothesis, std::span<const std::uint32_t> start)
      : fitted_(fitted) {
    group_.hypothesis = hypothesis;
    for (const std::uint32_t sitting : start) {
      if (!has_examinee_of(sitting)) group_.members.emplace_back(fitted, sitting);
    }
    group_.key = tally().key();
    refit();
  }

  const Group& group() const { return group_; }

  // Drops members whom the others' key does not fit, and admits the sittings that it fits best. One is
  // admitted even at a loss, since a small group knows its key poorly.
  void step(std::span<const std::uint32_t> shortlist) {
    const std::size_t size = group_.members.size();
    const double price = std::log(fitted_.answers.sitting_count() / (size + 1.0));
    const std::size_t places = std::min(std::max<std::size_t>(1, size / 2), kMostMembers - size);
    std::vector<std::pair<double, KeyUser>> trials = try_out(shortlist, places + kSpareTrials);
    if (size > 2) drop_misfits(price);

    std::size_t admitted = 0;
    for (auto& [gain, user] : trials) {
      if (admitted == places || (admitted > 0 && gain < price)) break;
      if (has_examinee_of(user.sitting)) continue;
      group_.members.push_back(std::move(user));
      ++admitted;
    }
    refit();
  }

 private:
  KeyTally tally() const { return {fitted_, group_.hypothesis, group_.members}; }

  bool has_examinee_of(std::uint32_t sitting) const {
    const std::vector<std::uint32_t>& examinee = fitted_.answers.exam().examinee;
    return std::ranges::any_of(
        group_.members, [&](const KeyUser& user) { return examinee[user.sitting] == examinee[sitting]; });
  }

  void refit() {
    for (int round = 0; round < 2; ++round) {
      for (KeyUser& user : group_.members) user.discount(fitted_, group_.key);
      group_.key = tally().key();
    }
    group_.log_evidence =
        group_.key.log_bayes_factor + log_group_prior(fitted_.answers.sitting_count(), group_.members.size());
    for (const KeyUser& user : group_.members) group_.log_evidence += user.log_loss;
  }

  std::vector<std::pair<double, KeyUser>> try_out(std::span<const std::uint32_t> shortlist,
                                                  std::size_t count) const {
    std::vector<std::uint32_t> outsiders(shortlist.begin(), shortlist.end());
    std::erase_if(outsiders, [&](std::uint32_t sitting) { return has_examinee_of(sitting); });
    std::vector<std::pair<double, KeyUser>> trials;
    for (const std::uint32_t sitting : nearest_to(fitted_, group_.key, outsiders, count)) {
      KeyUser user(fitted_, sitting);
      user.discount(fitted_, group_.key);
      user.discount(fitted_, group_.key);
      trials.emplace_back(user.gain(fitted_, group_.key), std::move(user));
    }
    std::ranges::stable_sort(trials, std::greater(), [](const auto& trial) { return trial.first; });
    return trials;
  }

  // The bar is half the price of joining, so that a member admitted at a small loss gets its chance.
  void drop_misfits(double price) {
    const KeyTally all = tally();
    std::size_t spare = group_.members.size() - 2;
    std::erase_if(group_.members, [&](const KeyUser& user) {
      poll_interrupt();
      const bool misfits = spare > 0 && user.gain(fitted_, all.key_without(user)) < price / 2;
      spare -= misfits ? 1 : 0;
      return misfits;
    });
  }

  const FittedAnswers& fitted_;
  Group group_;
};

}  // namespace

std::vector<std::uint32_t> Group::sittings() const {
  std::vector<std::uint32_t> all(members.size());
  std::ranges::transform(members, all.begin(), &KeyUser::sitting);
  return all;
}

std::vector<std::uint32_t> nearest_to(const FittedAnswers& fitted, const Key& key,
                                      std::span<const std::uint32_t> candidates, std::size_t count) {
  std::vector<std::pair<double, std::uint32_t>> losses;
  for (const std::uint32_t sitting : candidates) {
    poll_interrupt(losses.size());
    losses.emplace_back(-quick_gain(fitted, key, sitting), sitting);
  }
  std::vector<std::uint32_t> nearest(std::min(count, losses.size()));
  std::ranges::partial_sort(losses, losses.begin() + std::ssize(nearest));
  for (std::size_t k = 0; k < nearest.size(); ++k) nearest[k] = losses[k].second;
  return nearest;
}

Group grow_group(const FittedAnswers& fitted, const KeyHypothesis& hypothesis,
                 std::span<const std::uint32_t> start, std::span<const std::uint32_t> candidates) {
  Growth growth(fitted, hypothesis, start);
  Group best = growth.group();
  std::vector<std::uint32_t> shortlist;
  std::size_t listed_at = 0;  // the size of the best group when every candidate was last looked at
  for (int round = 0, idle = 0; round < kMostRounds && idle < kPatience; ++round) {
    if (best.members.size() >= 2 * listed_at) {
      listed_at = best.members.size();
      shortlist = nearest_to(fitted, best.key, candidates, kShortlist + 4 * listed_at);
    }
    growth.step(shortlist);
    constexpr double kProgress = 0.5;
    idle = growth.group().log_evidence > best.log_evidence + kProgress ? 0 : idle + 1;
    if (growth.group().log_evidence > best.log_evidence) best = growth.group();
    if (growth.group().members.size() == kMostMembers) break;
  }
  return best;
}

}  // namespace forensics
