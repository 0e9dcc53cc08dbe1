#include "core/monitoring/new_leaks.hpp"

#include <numeric>
#include <set>

#include "core/leaks/refinement.hpp"

namespace forensics {
namespace {

class Hunt {
 public:
  Hunt(Feed& feed, const Baseline& baseline, const Roster& roster, const Plan& plan, const Survey& survey,
       double horizon_days)
      : feed_(feed),
        baseline_(baseline),
        roster_(roster),
        plan_(plan),
        suspects_(survey.excerpts),
        model_(plan.model.honest_model_of(plan.items)),
        looks_cost_(std::log(horizon_days)),
        responses_(responses_of(suspects_, plan.items.size())) {
    const auto monitored = std::ranges::count(roster.sittings, false, &RosterEntry::is_reference);
    suspect_share_ = static_cast<double>(suspects_.size()) / static_cast<double>(monitored);
  }

  std::optional<NewLeak> run() {
    const Residuals residuals = compute_residuals(model_, responses_);
    const auto propose = [&](Effect sought) {
      return propose_blocks(responses_, response_ratios(responses_, residuals, sought),
                            Mask(suspects_.size()));
    };
    const std::vector<Proposal> quick = model_.is_timed() ? propose(kQuickUse) : std::vector<Proposal>();
    const std::vector<Proposal> paced = propose(kPacedUse);
    std::optional<NewLeak> leak = try_each(quick, kUsualEffect);
    return leak ? leak : try_each(paced, kPacedUse);
  }

 private:
  // Users are rarer among all sittings than among the suspects, and so cost more to name.
  double selection_cost(double users) const { return -users * std::log(suspect_share_); }

  std::optional<NewLeak> try_each(std::vector<Proposal> proposals, Effect first_guess) {
    std::erase_if(proposals, [this](const Proposal& proposal) {
      return proposal.promise <
             selection_cost(std::reduce(proposal.use.begin(), proposal.use.end())) + looks_cost_;
    });
    for (const Proposal& proposal : shortlist_.take(proposals)) {
      if (typical_.empty()) add_baseline_sample();
      Block block = block_of_proposal(proposal, first_guess, responses_.sitting_count());
      if (!refine_among_suspects(block)) continue;
      if (std::optional<NewLeak> leak = put_to_gate(block)) return leak;
    }
    return std::nullopt;
  }

  // After the suspects, and without those that are among them.
  void add_baseline_sample() {
    std::set<std::uint64_t> present;
    for (const Excerpt& suspect : suspects_) present.insert(suspect.digest);
    std::vector<std::uint32_t> places;
    for (const std::string& name : baseline_.sample_items)
      places.push_back(std::ranges::lower_bound(plan_.items, name, naturally_before) - plan_.items.begin());
    for (Excerpt excerpt : baseline_.sample) {
      if (present.contains(excerpt.digest)) continue;
      for (Excerpt::Answer& answer : excerpt.answers) answer.item = places.at(answer.item);
      append({&excerpt, 1}, responses_);
    }
    // Where the suspects are most of the sittings, they are typical themselves.
    typical_.assign(suspects_.size(), suspect_share_ > 0.5);
    typical_.resize(responses_.sitting_count(), 1);
    is_reference_.assign(suspects_.size(), 0);
    is_reference_.resize(responses_.sitting_count(), baseline_.sample_is_reference);
  }

  // Says whether it is worth asking about every sitting.
  bool refine_among_suspects(Block& block) {
    const ModelOfSitting model_of = [this](std::size_t) -> const HonestModel& { return model_; };
    Credentials credentials = refine(block, responses_, model_of, typical_, is_reference_);
    credentials.evidence -= selection_cost(credentials.users) + looks_cost_;
    credentials.monitored_share *= suspect_share_;
    return credentials.is_leak();
  }

  std::optional<NewLeak> put_to_gate(const Block& refined) {
    NewLeak leak{.list = list_of(refined, plan_.items), .founders = {}};
    const auto is_the_same = [&](const WatchedList& known) { return known.overlaps(leak.list); };
    if (std::ranges::any_of(plan_.lists, is_the_same)) return std::nullopt;
    Block block = try_on_everyone(feed_, plan_, leak.list);
    for (std::size_t k = 0; k < suspects_.size(); ++k)
      block.sittings[suspects_[k].number] = leak.founders[suspects_[k].digest] = refined.sittings[k];
    if (baseline_.sample_is_reference) {
      for (std::size_t s = 0; s < block.sittings.size(); ++s) {
        if (roster_.sittings[s].is_reference) block.sittings[s] = {};
      }
      block.sittings.insert(block.sittings.end(), refined.sittings.begin() + std::ssize(suspects_),
                            refined.sittings.end());
    }
    const Mask everyone(block.sittings.size(), 1);
    fit_null(block, everyone);
    block.lead = refined.lead;
    block.ease = refined.ease;

    // A window starts at midnight, so a horizon has one start a day however often the monitor looks.
    Credentials credentials = credentials_of(block, everyone);
    leak.log_evidence = credentials.evidence -= looks_cost_;
    leak.list.learn_from(block);
    return credentials.is_leak() ? std::optional(std::move(leak)) : std::nullopt;
  }

  Feed& feed_;
  const Baseline& baseline_;
  const Roster& roster_;
  const Plan& plan_;
  const std::vector<Excerpt>& suspects_;
  HonestModel model_;
  double looks_cost_;
  double suspect_share_ = 1;
  Responses responses_;
  Shortlist shortlist_;
  Mask typical_;
  Mask is_reference_;
};

}  // namespace

std::optional<NewLeak> find_new_leak(Feed& feed, const Baseline& baseline, const Roster& roster,
                                     const Plan& plan, const Survey& survey, double horizon_days) {
  constexpr std::size_t kFewestSuspects = 3;
  if (survey.excerpts.size() < kFewestSuspects) return std::nullopt;
  return Hunt(feed, baseline, roster, plan, survey, horizon_days).run();
}

Block try_on_everyone(Feed& feed, Plan plan, const WatchedList& list) {
  plan.task = Task::kLists;
  plan.lists.push_back(list);
  return block_of(feed.survey(plan), plan, plan.lists.size() - 1);
}

}  // namespace forensics
