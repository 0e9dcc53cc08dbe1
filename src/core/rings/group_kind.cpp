#include "core/rings/group_kind.hpp"

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr double kRingLevel = 0.002;       // the most often that an honest exam may show any ring
constexpr double kStrongEvidence = 3;      // a log likelihood ratio: about 20 to 1
constexpr std::size_t kFewestMembers = 3;  // two are a pair

// A key is followed more often than not, is mostly right, and has errors.
constexpr std::array kUseRates{kUsualUseRate, 0.6, 0.9};
constexpr std::array kCovers{0.15, 0.3, 0.55, 0.95};
constexpr std::array kKeyErrorRates{0.06, 0.2, 0.45};

// Each innocent account lacks one of the three. A school may teach its topics as surely as any key, but its
// misconceptions only tilt its pupils toward a wrong option.
constexpr std::array kAnyCover{0.03, 0.1, 0.3, 0.55, 0.95};
constexpr std::array kAnyErrorRate{0.0, 0.06, 0.2, 0.45, 0.75, 1.0};
constexpr std::array kMostlyWrong{0.75, 1.0};

std::array<KeyHypothesis, 6> innocent_accounts(double use_rate) {
  return {{{0.15, 0.15, kAnyCover, kAnyErrorRate},
           {0.3, 0.3, kAnyCover, kAnyErrorRate},
           {use_rate, 0.15, kAnyCover, kAnyErrorRate},
           {use_rate, 0.3, kAnyCover, kAnyErrorRate},
           {0.45, 0.45, kAnyCover, kMostlyWrong},  // a few things mistaught, or one pattern of guesses
           {use_rate, use_rate, kAnyCover, kMostlyWrong}}};
}

void keep_better(Group& best, Group other) {
  if (other.log_evidence > best.log_evidence) best = std::move(other);
}

}  // namespace

Group grow_ring(const FittedAnswers& fitted, std::span<const std::uint32_t> start,
                std::span<const std::uint32_t> candidates) {
  Group best = grow_group(fitted, {kUseRates[0], kUseRates[0], kCovers, kKeyErrorRates}, start, candidates);
  if (best.log_evidence < 0) return best;
  const std::vector<std::uint32_t> members = best.sittings();
  for (const double use_rate : std::span(kUseRates).subspan(1)) {
    keep_better(best, grow_group(fitted, {use_rate, use_rate, kCovers, kKeyErrorRates}, members, candidates));
  }
  return best;
}

TestedGroup test_group(const FittedAnswers& fitted, Group group, std::span<const std::uint32_t> candidates) {
  TestedGroup tested{.group = std::move(group)};
  tested.log_p = std::min(0.0, std::log(kUseRates.size()) - tested.group.log_evidence);
  if (tested.log_p > std::log(kRingLevel) || tested.group.members.size() < kFewestMembers) return tested;

  // Each account gathers its own members, or the keenest few of a school would pass for a ring.
  Group innocent;
  for (const KeyHypothesis& account : innocent_accounts(tested.group.hypothesis.use_rate)) {
    keep_better(innocent, grow_group(fitted, account, tested.group.sittings(), candidates));
    if (innocent.log_evidence > tested.group.log_evidence + kStrongEvidence) break;
  }
  tested.log_odds_over_schooling = tested.group.log_evidence - innocent.log_evidence;
  if (tested.log_odds_over_schooling > kStrongEvidence) tested.kind = GroupKind::kRing;
  if (tested.log_odds_over_schooling < -kStrongEvidence) {
    tested.kind = GroupKind::kSchooling;
    tested.group = std::move(innocent);
  }
  return tested;
}

std::vector<std::uint32_t> followers_of(const FittedAnswers& fitted, const Group& group,
                                        std::span<const std::uint32_t> candidates) {
  std::vector<std::uint32_t> followers = group.sittings();
  for (const std::uint32_t sitting : candidates) {
    poll_interrupt();
    if (quick_gain(fitted, group.key, sitting) > kStrongEvidence) followers.push_back(sitting);
  }
  return followers;
}

}  // namespace forensics
