#include "core/persons/group_fit.hpp"

#include <numeric>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

struct Tally {
  double answers = 0;
  double right = 0;

  double share() const { return right / answers; }
};

class Group {
 public:
  explicit Group(const Responses& responses)
      : responses_(responses), items_(responses.item_count), sittings_(responses.sitting_count()) {
    for (std::size_t sitting = 0; sitting < sittings_.size(); ++sitting) {
      poll_interrupt(sitting);
      for (std::size_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
        if (!responses.answered(r)) continue;
        for (Tally* tally : {&items_[responses.item[r]], &sittings_[sitting]}) {
          tally->answers += 1;
          tally->right += responses.score[r];
        }
      }
      if (sittings_[sitting].answers > 0) shares_.push_back(sittings_[sitting].share());
    }
    std::ranges::sort(shares_);
    share_sums_.resize(shares_.size() + 1);
    std::partial_sum(shares_.begin(), shares_.end(), share_sums_.begin() + 1);
    rank_items();
  }

  GroupFit fit(std::size_t sitting) {
    const auto [answers, right] = sittings_[sitting];
    if (answers == 0) return {};
    if (right == 0 || right == answers) return {.guttman_errors = 0};

    ranked_.clear();
    for (std::size_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r)
      if (responses_.answered(r)) ranked_.push_back(2 * rank_[responses_.item[r]] + responses_.score[r]);
    std::ranges::sort(ranked_);

    double wrong_so_far = 0;
    double errors = 0;
    // The logits of the items got right, of as many easiest, and of as many hardest.
    double observed = 0;
    double easiest = 0;
    double hardest = 0;
    for (std::size_t k = 0; k < ranked_.size(); ++k) {
      const double score = ranked_[k] % 2;
      const double logit = logits_[ranked_[k] / 2];
      errors += score * wrong_so_far;
      wrong_so_far += 1 - score;
      observed += score * logit;
      if (k < right) easiest += logit;
      if (k >= answers - right) hardest += logit;
    }
    return {errors, errors / (right * (answers - right)),
            easiest > hardest ? (easiest - observed) / (easiest - hardest) : kNaN, ht(sitting)};
  }

 private:
  void rank_items() {
    std::vector<std::uint32_t> order;
    for (std::uint32_t item = 0; item < items_.size(); ++item)
      if (items_[item].answers > 0) order.push_back(item);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t item) { return items_[item].share(); });
    rank_.resize(items_.size());
    for (const std::uint32_t item : order) {
      rank_[item] = static_cast<std::uint32_t>(logits_.size());
      // Half an answer keeps the logit of an item that nobody missed finite.
      const double right = std::clamp(items_[item].right, 0.5, items_[item].answers - 0.5);
      logits_.push_back(std::log(right / (items_[item].answers - right)));
    }
  }

  // The mean covariance with each other person is the covariance with the others' proportions correct, and
  // the largest covariance of two people with shares s and t right is min(s, t) - s t. Neither needs pairs.
  double ht(std::size_t sitting) const {
    double count = 0;
    double scores = 0;
    double proportions = 0;
    double products = 0;
    for (std::size_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r) {
      const Tally& item = items_[responses_.item[r]];
      if (!responses_.answered(r) || item.answers < 2) continue;
      const double proportion = (item.right - responses_.score[r]) / (item.answers - 1);
      count += 1;
      scores += responses_.score[r];
      proportions += proportion;
      products += responses_.score[r] * proportion;
    }
    const double share = sittings_[sitting].share();
    const std::size_t below = std::ranges::lower_bound(shares_, share) - shares_.begin();
    const double minima = share_sums_[below] + share * (shares_.size() - below - 1.0);
    const double largest = (minima - share * (share_sums_.back() - share)) / (shares_.size() - 1.0);
    return count > 1 && largest > 1e-12 ? (products - scores * proportions / count) / count / largest : kNaN;
  }

  const Responses& responses_;
  std::vector<Tally> items_;
  std::vector<Tally> sittings_;
  std::vector<double> shares_;         // every sitting's, in rising order
  std::vector<double> share_sums_;     // of the first k of those
  std::vector<std::uint32_t> rank_;    // by item; the easiest is 0
  std::vector<double> logits_;         // by rank
  std::vector<std::uint32_t> ranked_;  // one sitting's answers, as 2 rank + score
};

}  // namespace

std::vector<GroupFit> group_fit(const Responses& responses) {
  Group group(responses);
  std::vector<GroupFit> fits(responses.sitting_count());
  for (std::size_t sitting = 0; sitting < fits.size(); ++sitting) {
    poll_interrupt(sitting);
    fits[sitting] = group.fit(sitting);
  }
  return fits;
}

}  // namespace forensics
