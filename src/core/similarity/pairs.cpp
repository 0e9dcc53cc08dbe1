#include "core/similarity/pairs.hpp"

#include <algorithm>
#include <tuple>

#include "core/common/interrupt.hpp"
#include "core/common/log_product.hpp"
#include "core/similarity/cells.hpp"
#include "core/similarity/match_bound.hpp"
#include "core/similarity/schooling.hpp"

namespace forensics {
namespace {

// The share of answers that a seed's members are supposed to have from one source. Two people who each take
// half their answers from a key have about this in common.
constexpr double kSharedRate = 0.3;
constexpr double kMostM4Work = 2e10;    // in cubed items: a full list at 200 items
constexpr double kFewestPairs = 20;     // so that no pair is listed at a level above .05
constexpr double kSeedsTriedEach = 25;  // partners of a sitting whose seed score is computed

// Times weight the answers' p-value by 1 / sqrt(their own p-value), scaled to a mean of 1 under the null.
// The floor keeps the weight under 17, so times that are alike for an innocent reason cannot make a pair.
constexpr double kLeastTimeP = 1e-3;

double log_time_weight(double time_log_p) {
  if (std::isnan(time_log_p)) return 0;
  return -std::max(time_log_p, std::log(kLeastTimeP)) / 2 - std::log(2 - std::sqrt(kLeastTimeP));
}

double time_log_p(const Answers& answers, TimeProfiles times, std::size_t first, std::size_t second) {
  ProfileLikeness likeness;
  answers.for_each_common(first, second,
                          [&](std::uint32_t a, std::uint32_t b) { likeness.add(times.at(a), times.at(b)); });
  const double z = likeness.z();
  return std::isnan(z) ? kNaN : log_normal_upper_tail(z);
}

bool is_closer(const SimilarPair& a, const SimilarPair& b) {
  return std::tie(a.log_p, a.first, a.second) < std::tie(b.log_p, b.first, b.second);
}

class Comparison {
 public:
  Comparison(const FittedAnswers& fitted, TimeProfiles times, double log_level, PairResults& results)
      : fitted_(fitted),
        times_(times),
        results_(results),
        bound_(fitted),
        log_level_(log_level),
        screen_log_level_(log_level_ + (times_.empty() ? 0 : log_time_weight(-kInfinity))) {}

  void compare(const SittingCell& rows, const SittingCell& columns, double seed_share) {
    const ScreenRule rule =
        screen_rule(fitted_.model, rows, columns, std::exp(screen_log_level_), seed_share);
    const std::vector<std::uint32_t>& examinee = fitted_.answers.exam().examinee;
    for (std::size_t row = 0; row < rows.sittings.size(); ++row) {
      poll_interrupt();
      screen_row(rows.bits, row, columns.bits, rule, hits_);
      for (const ScreenHit& hit : hits_) {
        const auto [first, second] = std::minmax(rows.sittings[row], columns.sittings[hit.column]);
        if ((&rows == &columns && hit.column <= row) || examinee[first] == examinee[second]) continue;
        if (hit.may_be_significant) test(first, second, hit);
        if (hit.may_be_seed) offer_seed({seed_score(fitted_, first, second), first, second});
      }
    }
  }

  void forget(const SittingCell& cell) { bound_.forget(cell.sittings); }

 private:
  // In a ring of thousands, most pairs could change neither the list nor any sitting's standing.
  bool is_settled(std::uint32_t sitting) const {
    constexpr double kBeyondDoubt = -20;
    return results_.listed.size() == kMostListedPairs &&
           results_.closest[sitting].schooled_log_p < log_level_ + kBeyondDoubt;
  }

  void test(std::uint32_t first, std::uint32_t second, const ScreenHit& hit) {
    if (is_settled(first) && is_settled(second)) return;
    if (bound_.least_log_p(first, second, hit.common, hit.matches) > screen_log_level_) return;
    ++results_.exact_tests;
    const Agreement agreement = agreement_of(fitted_, first, second);
    SimilarPair pair{.first = first, .second = second, .gbt_log_p = gbt_log_p(agreement)};
    if (pair.gbt_log_p > screen_log_level_) return;
    pair.time_log_p = time_log_p(fitted_.answers, times_, first, second);
    pair.log_p = pair.gbt_log_p - log_time_weight(pair.time_log_p);
    if (pair.log_p > log_level_) return;

    pair.schooled_log_p = schooled_gbt_log_p(agreement, kLeastSchooling) - log_time_weight(pair.time_log_p);
    pair.common_items = agreement.item_count();
    pair.same_right = agreement.same_right;
    pair.same_wrong = agreement.same_wrong;
    pair.expected_matches = agreement.expected_matches();
    pair.omega = omega(agreement);
    keep(pair);
  }

  void keep(const SimilarPair& pair) {
    ++results_.significant_count;
    for (const std::uint32_t sitting : {pair.first, pair.second}) {
      ++results_.similar_count[sitting];
      if (pair.schooled_log_p < results_.closest[sitting].schooled_log_p) results_.closest[sitting] = pair;
    }
    results_.listed.push_back(pair);
    std::ranges::push_heap(results_.listed, is_closer);
    if (results_.listed.size() > kMostListedPairs) {
      std::ranges::pop_heap(results_.listed, is_closer);
      results_.listed.pop_back();
    }
  }

  void offer_seed(const Seed& seed) {
    for (const std::uint32_t sitting : {seed.first, seed.second}) {
      if (seed.score > results_.seeds[sitting].score) results_.seeds[sitting] = seed;
    }
  }

  const FittedAnswers& fitted_;
  TimeProfiles times_;
  PairResults& results_;
  MatchBound bound_;
  double log_level_;
  double screen_log_level_;
  std::vector<ScreenHit> hits_;
};

// Puts a batch's new sittings first, and returns them and the old ones.
auto split_new(std::vector<std::uint32_t>& batch, const Mask& is_new) {
  const auto old =
      std::stable_partition(batch.begin(), batch.end(), [&](auto s) { return is_new.empty() || is_new[s]; });
  return std::pair(std::span(batch.begin(), old), std::span(old, batch.end()));
}

void count_pairs(Batches& batches, const Mask& is_new, PairResults& results) {
  for (auto& batch : batches.sittings) {
    const auto [fresh, old] = split_new(batch, is_new);
    for (const std::uint32_t sitting : fresh) results.partner_count[sitting] = batch.size() - 1;
    for (const std::uint32_t sitting : old) results.partner_count[sitting] = fresh.size();
    results.pair_count += fresh.size() * ((fresh.size() - 1.0) / 2 + old.size());
  }
}

void put_in_order(const FittedAnswers& fitted, PairResults& results) {
  std::ranges::sort(results.listed, is_closer);
  double work = 0;
  for (SimilarPair& pair : results.listed) {
    work += std::pow(pair.common_items, 3);
    if (work > kMostM4Work) break;
    pair.m4_p_value = m4_p_value(agreement_of(fitted, pair.first, pair.second));
  }
  std::erase_if(results.seeds, [](const Seed& seed) { return !(seed.score > 0); });
  const auto rank = [](const Seed& seed) { return std::tuple(-seed.score, seed.first, seed.second); };
  std::ranges::sort(results.seeds, {}, rank);
  const auto is_same = [&](const Seed& a, const Seed& b) { return rank(a) == rank(b); };
  results.seeds.erase(std::unique(results.seeds.begin(), results.seeds.end(), is_same), results.seeds.end());
}

PairResults compare(const FittedAnswers& fitted, std::vector<std::uint32_t> sittings,
                    const PairOptions& options, bool tests_pairs) {
  const Answers& answers = fitted.answers;
  Batches batches = make_batches(fitted, std::move(sittings), options.limit.value_or(sitting_limit(answers)));

  PairResults results;
  results.note = batches.note;
  results.closest.resize(answers.sitting_count());
  results.partner_count.resize(answers.sitting_count());
  results.similar_count.resize(answers.sitting_count());
  results.seeds.resize(answers.sitting_count());
  count_pairs(batches, options.is_new, results);

  const double log_level = tests_pairs ? -std::log(std::max(results.pair_count, kFewestPairs)) : -kInfinity;
  Comparison comparison(fitted, options.times, log_level, results);
  for (auto& batch : batches.sittings) {
    const auto [fresh, old] = split_new(batch, options.is_new);
    const std::vector<SittingCell> new_cells = make_cells(fitted, fresh);
    const std::vector<SittingCell> old_cells = make_cells(fitted, old);
    const double seed_share = answers.has_options() ? std::min(0.5, kSeedsTriedEach / batch.size()) : 0;
    for (auto rows = new_cells.begin(); rows != new_cells.end(); ++rows) {
      for (auto columns = rows; columns != new_cells.end(); ++columns) {
        comparison.compare(*rows, *columns, seed_share);
      }
      for (const SittingCell& columns : old_cells) comparison.compare(*rows, columns, seed_share);
      comparison.forget(*rows);
    }
    for (const SittingCell& cell : old_cells) comparison.forget(cell);
  }
  allow_for_schooling(fitted, log_level, results);
  put_in_order(fitted, results);
  return results;
}

}  // namespace

Agreement agreement_of(const FittedAnswers& fitted, std::size_t first, std::size_t second) {
  const Answers& answers = fitted.answers;
  Agreement agreement;
  agreement.p_same_right.reserve(answers.count(first));
  agreement.p_same_wrong.reserve(answers.count(first));
  answers.for_each_common(first, second, [&](std::uint32_t a, std::uint32_t b) {
    const std::uint32_t item = answers.responses().item[a];
    const CodeProbabilities p = fitted.model.probabilities(item, fitted.traits[first]);
    const CodeProbabilities q = fitted.model.probabilities(item, fitted.traits[second]);
    double same_wrong = 0;
    for (std::size_t k = 1; k < fitted.model.code_count(item); ++k) same_wrong += double{p[k]} * q[k];
    agreement.p_same_right.push_back(double{p[kRight]} * q[kRight]);
    agreement.p_same_wrong.push_back(same_wrong);
    if (answers.code(a) == answers.code(b))
      ++(answers.code(a) == kRight ? agreement.same_right : agreement.same_wrong);
  });
  return agreement;
}

double seed_score(const FittedAnswers& fitted, std::size_t first, std::size_t second) {
  LogProduct ratio;
  fitted.answers.for_each_common(first, second, [&](std::uint32_t a, std::uint32_t b) {
    const double match = fitted.answers.code(a) == fitted.answers.code(b) ? kSharedRate : 0;
    ratio.multiply((1 - kSharedRate + match / fitted.chance[a]) *
                   (1 - kSharedRate + match / fitted.chance[b]));
  });
  return ratio.log() / 2;
}

PairResults compare_pairs(const FittedAnswers& fitted, const PairOptions& options) {
  return compare(fitted, fitted.answers.answering_sittings(), options, true);
}

std::vector<Seed> find_seeds(const FittedAnswers& fitted, std::vector<std::uint32_t> sittings) {
  return compare(fitted, std::move(sittings), {}, false).seeds;
}

}  // namespace forensics
