#include "core/monitoring/look.hpp"

#include "core/detectors/leak_evidence.hpp"
#include "core/detectors/overall_speed.hpp"
#include "core/leaks/discovery.hpp"
#include "core/monitoring/item_watch.hpp"
#include "core/monitoring/look_quality.hpp"
#include "core/monitoring/new_leaks.hpp"
#include "core/monitoring/shared_answers.hpp"

namespace forensics {
namespace {

bool is_new(const TrackedLeak& leak) { return std::isnan(leak.flagged_at); }

void forget_totals(Memory& memory) {
  memory.open_from = -kInfinity;
  memory.shift_sittings = 0;
  memory.digest = 0;
  memory.options = {};
  for (auto& [name, item] : memory.items) item.settled = {};
  for (TrackedLeak& leak : memory.leaks) {
    leak.settled_users = 0;
    leak.wagers.clear();
  }
}

class Looker {
 public:
  Looker(Feed& feed, const Baseline& baseline, const LookOptions& options, Memory& memory)
      : feed_(feed), baseline_(baseline), options_(options), memory_(memory) {}

  Look run() && {
    read(options_.reconcile || std::ranges::any_of(memory_.leaks, is_new));
    look_.has_news = look_.reconciled || look_.known.withdrawn + look_.known.stragglers > 0 ||
                     std::ranges::any_of(plan_.sittings, &Assignment::is_fresh);
    if (!look_.has_news) return std::move(look_);
    for (std::size_t found = 0;; ++found) {
      survey();
      if (found == kMostLeaks || !seek_leak()) break;
      if (!look_.reconciled) read(true);
    }

    const ItemWatch watch{baseline_, plan_.items, survey_, look_.window, options_.horizon_days};
    const bool has_new_leak = std::ranges::any_of(memory_.leaks, is_new);
    std::vector<Leak> leaks;
    for (std::size_t k = 0; k < memory_.leaks.size(); ++k) leaks.push_back({follow_leak(k, watch), {}});
    decide_sittings(leaks, has_new_leak ? 0 : options_.earlier_flags);
    decide_items(leaks, watch);
    watch.settle(memory_);
    memory_.digest += digest_in_role(Role::kSettling);
    look_.digest = memory_.digest + digest_in_role(Role::kOpen);
    look_.quality = quality_of(look_, *roster_, survey_, baseline_, options_.now);
    return std::move(look_);
  }

 private:
  void read(bool everything) {
    look_.reconciled = everything;
    if (everything) forget_totals(memory_);
    roster_ = &feed_.read(memory_.open_from);
    look_.known = feed_.recognise();
    look_.window = divide(*roster_, look_.known, memory_.open_from, options_.look_back, options_.now);

    look_.items = roster_->items;
    for (const auto& [name, item] : memory_.items) look_.items.push_back(name);
    for (const auto& [name, item] : baseline_.items) look_.items.push_back(name);
    put_in_exam_order(look_.items);
    plan_.items = look_.items;
    plan_.model = baseline_.model;
    plan_.retired_at = options_.retired_at;
    plan_.leaked_keys = options_.leaked_keys;
    plan_.sittings = look_.window.sittings;
    plan_.monitored_after.clear();
    for (const std::string& name : plan_.items)
      plan_.monitored_after.push_back(
          baseline_.items.contains(name) ? baseline_.items.at(name).monitored_after : kInfinity);
  }

  std::uint64_t digest_in_role(Role role) const {
    std::vector<std::uint32_t> sittings;
    for (const Assignment& sitting : plan_.sittings) {
      if (sitting.role == role) sittings.push_back(sitting.number);
    }
    return digest_of(*roster_, sittings);
  }

  // The lists are the leaks', and then the tip if there is one.
  void survey() {
    plan_.lists.clear();
    for (std::size_t k = 0; k < memory_.leaks.size(); ++k) {
      WatchedList& list = memory_.leaks[k].list;
      // An adopted leak has yet to learn what its scores are like under this baseline.
      if (is_new(memory_.leaks[k]) && !founders_.contains(k)) {
        list.learn_from(try_on_everyone(feed_, plan_, list));
        founders_[k] = {};
      }
      plan_.lists.push_back(list);
    }
    if (!options_.known_items.empty()) plan_.lists.push_back({.items = options_.known_items});
    plan_.options = memory_.options;
    survey_ = feed_.survey(plan_);
    if (survey_.options.sittings > 0) memory_.options = std::move(survey_.options);
  }

  bool seek_leak() {
    std::optional<NewLeak> leak =
        find_new_leak(feed_, baseline_, *roster_, plan_, survey_, options_.horizon_days);
    if (!leak) return false;
    founders_[memory_.leaks.size()] = std::move(leak->founders);
    memory_.leaks.push_back({.list = std::move(leak->list), .log_evidence = leak->log_evidence});
    return true;
  }

  // A sitting is tested on a list once: when it is fresh, or the list is new.
  void drop_repeated_tests(Block& block) const {
    for (const Assignment& sitting : plan_.sittings) {
      if (!sitting.is_fresh) block.sittings[sitting.number] = {};
    }
  }

  Block follow_leak(std::size_t k, const ItemWatch& watch) {
    TrackedLeak& leak = memory_.leaks[k];
    for (std::size_t s = 0; founders_.contains(k) && s < survey_.sittings.size(); ++s) {
      const auto found = founders_[k].find(roster_->sittings[s].digest);
      if (found != founders_[k].end()) survey_.sittings[s].on_lists[k] = found->second;
    }
    Block block = block_of(survey_, plan_, k);
    leak.list.learn_from(block);
    if (look_.reconciled) leak.onset = onset_of(block);

    double users = leak.settled_users;
    for (const Assignment& sitting : plan_.sittings) {
      const SittingOnList& tested = block.sittings[sitting.number];
      if (tested.answers < 1 || roster_->sittings[sitting.number].taken_at < leak.onset.likeliest) continue;
      users += tested.use;
      if (sitting.role == Role::kSettling) leak.settled_users += tested.use;
      if (sitting.is_fresh || look_.reconciled) {
        look_.exposures.push_back(
            {static_cast<std::uint32_t>(k + 1), sitting.number, static_cast<std::uint32_t>(tested.answers)});
      }
    }
    const Effect effect = leak.list.effect;
    look_.analysis.leaks.push_back(
        {users, std::min(effect.recall, 1.0F),
         plan_.model.honest_model_of(plan_.items).is_timed() ? effect.speed_gain : kNaN, leak.log_evidence});

    block.item_evidence = watch.weigh_in_leak(k, leak);
    if (is_new(leak)) {
      leak.flagged_at = options_.now;
      leak.flagged_as_of = look_.window.newest;
    } else {
      drop_repeated_tests(block);
    }
    return block;
  }

  Onset onset_of(const Block& block) const {
    std::vector<DatedUse> uses;
    for (std::size_t s = 0; s < block.sittings.size(); ++s) {
      const double date = roster_->sittings[s].taken_at;
      if (!std::isnan(date) && block.sittings[s].answers >= kFewestListAnswers)
        uses.push_back({date, block.sittings[s].use >= kLikelyUse});
    }
    return estimate_onset(std::move(uses));
  }

  void decide_sittings(const std::vector<Leak>& leaks, double earlier_flags) {
    Analysis& analysis = look_.analysis;
    std::vector<float> pace;
    Mask is_reference;
    for (std::size_t s = 0; s < survey_.sittings.size(); ++s) {
      pace.push_back(survey_.sittings[s].pace);
      is_reference.push_back(roster_->sittings[s].is_reference);
    }
    const LeakEvidence users = evidence_on_users(leaks, pace.size());
    std::vector<Evidence>& lines = analysis.findings.sittings = lines_of(survey_.on_sittings, pace.size());
    lines.push_back(users.evidence);
    Evidence& speed = lines.emplace_back(overall_speed(pace, is_reference));
    for (const Assignment& sitting : plan_.sittings) {
      if (!sitting.is_fresh && speed.log_p[sitting.number] < 0) speed.log_p[sitting.number] = 0;
    }
    if (!options_.known_items.empty()) {
      Block tip = block_of(survey_, plan_, leaks.size());
      drop_repeated_tests(tip);
      lines.push_back(evidence_on_list("known_items", std::move(tip)));
      lines.back().weight = kMainWeight;
    }
    analysis.sittings = decide(lines, sitting_obstacles(*roster_, survey_), options_.examinee_fdr,
                               {options_.horizon_days * look_.window.daily_sittings, earlier_flags});
    analysis.similarity.pairs = survey_.pairs;
    analysis.similarity.pairs_compared = survey_.pairs_compared;
    analysis.leak_of_sitting = leaks_of(users, analysis.sittings);
  }

  void decide_items(const std::vector<Leak>& leaks, const ItemWatch& watch) {
    Analysis& analysis = look_.analysis;
    const LeakEvidence leaked = evidence_on_items(leaks, plan_.items.size());
    analysis.findings.items = watch.test_alone(look_.known.corrected_from, memory_);
    analysis.findings.items.push_back(leaked.evidence);
    for (std::size_t j = 0; j < plan_.items.size(); ++j) {
      const ItemTotals& settled = memory_.items[plan_.items[j]].settled;
      const ItemSummary& read = survey_.items[j];
      look_.item_counts.push_back({settled.answered + read.settling.answered + read.open.answered,
                                   settled.correct + read.settling.correct + read.open.correct});
    }
    analysis.items = decide(analysis.findings.items, item_obstacles(look_, baseline_), options_.item_fdr);
    analysis.leak_of_item = leaks_of(leaked, analysis.items);
  }

  Feed& feed_;
  const Baseline& baseline_;
  const LookOptions& options_;
  Memory& memory_;
  const Roster* roster_ = nullptr;
  Plan plan_;
  Survey survey_;
  std::map<std::size_t, std::map<std::uint64_t, SittingOnList>> founders_;  // by new leak
  Look look_;
};

}  // namespace

void adopt_leaks(const std::vector<TrackedLeak>& found, bool renumber, Memory& memory) {
  std::vector<TrackedLeak>& leaks = memory.leaks;
  for (std::size_t k = 0; k < found.size(); ++k) {
    const auto place = static_cast<std::ptrdiff_t>(renumber ? k : 0);
    auto same = std::find_if(leaks.begin() + place, leaks.end(),
                             [&](const TrackedLeak& leak) { return leak.list.overlaps(found[k].list); });
    if (same == leaks.end()) same = leaks.insert(same, found[k]);
    if (renumber) std::rotate(leaks.begin() + place, same, same + 1);
  }
}

Look take_look(Feed& feed, const Baseline& baseline, const LookOptions& options, Memory& memory) {
  return Looker(feed, baseline, options, memory).run();
}

}  // namespace forensics
