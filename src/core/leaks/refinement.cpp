#include "core/leaks/refinement.hpp"

#include <numeric>
#include <utility>

namespace forensics {
namespace {

constexpr std::size_t kProposalsPerView = 2;
constexpr int kRoughRounds = 3;
constexpr int kMostRounds = 12;

// Whether two thirds of the rows that either side marks are marked by both.
template <typename Value>
bool mostly_the_same(const std::vector<Value>& first, const std::vector<Value>& second) {
  double both = 0;
  double either = 0;
  for (std::size_t row = 0; row < first.size(); ++row) {
    both += std::min(first[row], second[row]);
    either += std::max(first[row], second[row]);
  }
  return 3 * both >= 2 * either;
}

bool mostly_the_same(const Proposal& first, const Proposal& second) {
  return mostly_the_same(first.items, second.items) && mostly_the_same(first.use, second.use);
}

// A leak has edges, and settles at once. A difference in schooling has none: it starts as a strong small
// block and keeps spreading into a weak large one, so it must not be judged early.
bool has_settled(const Credentials& last, const Credentials& now) {
  constexpr double kGrowth = 1.02;
  return now.users <= kGrowth * last.users + 0.5 && now.items <= kGrowth * last.items &&
         now.lead * kGrowth * kGrowth >= last.lead;
}

}  // namespace

std::vector<Proposal> Shortlist::take(const std::vector<Proposal>& proposals) {
  std::vector<Proposal> taken;
  for (const Proposal& proposal : proposals) {
    const auto is_alike = [&](const Proposal& tried) { return mostly_the_same(tried, proposal); };
    if (taken.size() == kProposalsPerView || std::ranges::any_of(tried_, is_alike)) continue;
    tried_.push_back(proposal);
    taken.push_back(proposal);
  }
  return taken;
}

Block block_of_proposal(const Proposal& proposal, Effect first_guess, std::size_t sitting_count) {
  const double users = std::accumulate(proposal.use.begin(), proposal.use.end(), 1.0);
  const auto share = static_cast<float>(users / static_cast<double>(proposal.use.size() + 2));
  Block block = block_of_list(proposal.items, first_guess, share);
  block.sittings.resize(sitting_count);
  for (std::size_t s = 0; s < proposal.use.size(); ++s) block.sittings[s].use = proposal.use[s];
  return block;
}

Credentials refine(Block& block, const Responses& responses, const ModelOfSitting& model_of,
                   const Mask& typical, const Mask& is_reference, const std::function<void()>& relearn) {
  Credentials credentials;
  for (int round = 0; round < kMostRounds; ++round) {
    if (round % kRoughRounds == 0) relearn();
    judge_sittings(block, responses, model_of, typical, is_reference);
    judge_items(block, responses, model_of);
    const Credentials last = std::exchange(credentials, credentials_of(block, typical));
    // The first rounds' lists are too rough to give up on.
    if (credentials.strength == 0 || (round >= kRoughRounds - 1 && !credentials.is_promising())) break;
    if (round >= kRoughRounds && has_settled(last, credentials)) break;
  }
  return credentials;
}

}  // namespace forensics
