// Joins the servers' surveys into the one that a single server would give.
#include "core/monitoring/archive.hpp"
#include "core/monitoring/survey.hpp"

namespace forensics {
namespace {

void add(const ItemTotals& part, ItemTotals& totals) {
  totals.answered += part.answered;
  totals.correct += part.correct;
  totals.shift.add(part.shift);
}

template <typename T>
void move_to(std::vector<T>& part, std::vector<T>& all) {
  std::ranges::move(part, std::back_inserter(all));
}

std::vector<ItemGain> summed(std::vector<ItemGain> gains) {
  const auto key = [](const ItemGain& gain) { return std::tuple(gain.list, gain.day, gain.item); };
  std::ranges::stable_sort(gains, {}, key);
  std::vector<ItemGain> sums;
  for (const ItemGain& gain : gains) {
    if (sums.empty() || key(sums.back()) != key(gain)) sums.push_back({gain.list, gain.day, gain.item});
    sums.back().log_ratio += gain.log_ratio;
    sums.back().users += gain.users;
  }
  return sums;
}

void check_fit(const Survey& part, const Plan& plan) {
  const auto is_sitting = [&](std::uint32_t number) { return number < plan.sittings.size(); };
  const auto is_item = [&](std::uint32_t number) { return number < plan.items.size(); };
  const auto has_every_list = [&](const SittingSummary& sitting) {
    return is_sitting(sitting.number) && sitting.on_lists.size() == plan.lists.size();
  };
  using std::ranges::all_of;
  if (part.items.size() > plan.items.size() || !all_of(part.sittings, has_every_list) ||
      !all_of(part.excerpts, is_sitting, &Excerpt::number) || !all_of(part.gains, is_item, &ItemGain::item) ||
      !all_of(part.pairs, is_sitting, &SimilarPair::first) ||
      !all_of(part.pairs, is_sitting, &SimilarPair::second) ||
      !all_of(part.on_sittings, is_sitting, &LocalFinding::row) ||
      !all_of(part.on_items, is_item, &LocalFinding::row)) {
    reject_archive("It does not answer the request.");
  }
}

}  // namespace

Survey merge_surveys(std::vector<Survey> parts, const Plan& plan) {
  Survey all;
  all.sittings.resize(plan.sittings.size(), {.on_lists = std::vector<SittingOnList>(plan.lists.size())});
  all.items.resize(plan.items.size());
  for (Survey& part : parts) {
    poll_interrupt();
    check_fit(part, plan);
    for (SittingSummary& sitting : part.sittings) all.sittings[sitting.number] = std::move(sitting);
    for (std::size_t j = 0; j < part.items.size(); ++j) {
      add(part.items[j].open, all.items[j].open);
      add(part.items[j].settling, all.items[j].settling);
      all.items[j].after_retirement += part.items[j].after_retirement;
      all.items[j].rapid_margin += part.items[j].rapid_margin;
    }
    // Each shard is one more chance for an item.
    for (LocalFinding& finding : part.on_items) finding.log_p += std::log(parts.size());
    move_to(part.gains, all.gains);
    move_to(part.excerpts, all.excerpts);
    move_to(part.on_sittings, all.on_sittings);
    move_to(part.on_items, all.on_items);
    move_to(part.pairs, all.pairs);
    if (part.options.sittings > all.options.sittings) all.options = std::move(part.options);
    all.pairs_compared += part.pairs_compared;
    for (const QualityFinding& limit : part.limits) add_finding(limit, all.limits);
  }
  all.gains = summed(std::move(all.gains));
  if (plan.task == Task::kEverything) {
    keep_suspects(all.excerpts, [](const Excerpt& suspect) { return suspect.answers.size(); });
  } else {
    std::ranges::sort(all.excerpts, {}, &Excerpt::number);
  }
  return all;
}

Block block_of(const Survey& survey, const Plan& plan, std::size_t list) {
  Block block = plan.lists[list].block_of(plan.items);
  for (const SittingSummary& sitting : survey.sittings) block.sittings.push_back(sitting.on_lists[list]);
  fit_null(block, Mask(block.sittings.size(), 1));
  return block;
}

}  // namespace forensics
