#include "core/groups/group_evidence.hpp"

#include <array>
#include <iomanip>
#include <utility>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/groups/counts.hpp"

namespace forensics {
namespace {

// From many people with a little evidence each to a few with a great deal.
constexpr std::array<std::pair<double, const char*>, 4> kLevels{
    {{0.1, "10"}, {0.01, "100"}, {0.001, "1,000"}, {0.00001, "100,000"}}};

// A group's strongest excess on one line of evidence.
struct Excess {
  double log_p = kNaN;
  const char* odds = "";
  Share share;
  double expected = 0;
};

// One person's attempts are not independent, so only their last in each group counts. The reference does not
// count, since groups differ in how much of it they hold.
std::vector<std::uint32_t> tested_sittings(const Exam& exam, const Grouping& grouping,
                                           const std::vector<Verdict>& verdicts) {
  const bool skip_reference = has_reference(exam);
  std::vector<std::uint32_t> last_examinee(grouping.names.size(), kNoGroup);
  std::vector<std::uint32_t> tested;
  for (auto s = static_cast<std::uint32_t>(verdicts.size()); s-- > 0;) {
    const std::uint32_t group = grouping.of_sitting[s];
    if (group == kNoGroup || verdicts[s].status == Status::kNotAssessable) continue;
    if ((skip_reference && exam.is_reference[s]) || last_examinee[group] == exam.examinee[s]) continue;
    last_examinee[group] = exam.examinee[s];
    tested.push_back(s);
  }
  return tested;
}

std::vector<Excess> excesses(const Grouping& grouping, const std::vector<std::uint32_t>& tested,
                             const std::vector<double>& log_p) {
  std::vector<Excess> strongest(grouping.names.size());
  int levels_tried = 0;
  std::size_t previous_count = 0;
  for (const auto& [level, odds] : kLevels) {
    const double log_level = std::log(level);
    std::vector<Share> shares(strongest.size());
    Share everyone;
    for (const std::uint32_t s : tested) {
      if (std::isnan(log_p[s])) continue;
      for (Share* share : {&shares[grouping.of_sitting[s]], &everyone}) {
        ++share->size;
        share->count += log_p[s] <= log_level;
      }
    }
    // These totals are the same under every permutation, so they may decide what is tried.
    if (everyone.count < 2) break;
    levels_tried += everyone.count != std::exchange(previous_count, everyone.count);
    for (std::size_t g = 0; g < shares.size(); ++g) {
      poll_interrupt(g);
      // One person is no pattern.
      const double tail = shares[g].count < 2 ? 0 : log_excess_tail(shares[g], everyone);
      if (!(tail > strongest[g].log_p))
        strongest[g] = {tail, odds, shares[g], shares[g].size * everyone.rate()};
    }
  }
  for (Excess& excess : strongest) excess.log_p = std::min(excess.log_p + std::log(levels_tried), 0.0);
  return strongest;
}

Evidence line_on_groups(const Evidence& line, std::vector<Excess> found) {
  Evidence on_groups{
      .name = line.name, .log_p = {}, .explain = {}, .weight = line.weight, .can_flag = line.can_flag};
  for (const Excess& excess : found) on_groups.log_p.push_back(excess.log_p);
  std::string name = line.name;
  std::ranges::replace(name, '_', ' ');
  on_groups.explain = [name, found = std::move(found)](std::size_t row) {
    const Excess& excess = found[row];
    return concat(excess.share.count, " of its ", excess.share.size, " people have ", name,
                  " evidence at odds of 1 in ", excess.odds, " or longer, where chance gives ", std::fixed,
                  std::setprecision(excess.expected < 1 ? 2 : 1), excess.expected, ".");
  };
  return on_groups;
}

}  // namespace

std::vector<GroupResult> test_groups(const Exam& exam, const std::vector<Evidence>& lines,
                                     const std::vector<Verdict>& sittings, double false_discovery_rate) {
  std::vector<GroupResult> results;
  std::vector<const char*> obstacles;
  std::vector<std::vector<Excess>> found(lines.size());
  for (std::size_t k = 0; k < exam.groups.size(); ++k) {
    const Grouping& grouping = exam.groups[k];
    const std::size_t first = results.size();
    for (std::size_t g = 0; g < grouping.names.size(); ++g)
      results.push_back({.grouping = k, .group = g, .verdict = {}});
    for (std::size_t s = 0; s < sittings.size(); ++s) {
      if (grouping.of_sitting[s] == kNoGroup) continue;
      GroupResult& result = results[first + grouping.of_sitting[s]];
      ++result.sittings;
      result.flagged += sittings[s].status == Status::kFlagged;
      result.watched += sittings[s].status == Status::kWatch;
    }
    const std::vector<std::uint32_t> tested = tested_sittings(exam, grouping, sittings);
    for (const std::uint32_t s : tested) ++results[first + grouping.of_sitting[s]].people_tested;
    for (std::size_t row = first; row < results.size(); ++row) {
      const std::size_t people = results[row].people_tested;
      const char* obstacle = nullptr;
      if (people == tested.size()) obstacle = "No other group has people to compare it with.";
      if (people < kFewestPeopleInGroup)
        obstacle = "Too few of its people could be assessed outside the reference.";
      obstacles.push_back(obstacle);
    }
    for (std::size_t line = 0; line < lines.size(); ++line) {
      std::ranges::copy(excesses(grouping, tested, lines[line].log_p), std::back_inserter(found[line]));
    }
  }

  std::vector<Evidence> on_groups;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    on_groups.push_back(line_on_groups(lines[line], std::move(found[line])));
  }
  std::vector<Verdict> verdicts = decide(on_groups, obstacles, false_discovery_rate);
  for (std::size_t row = 0; row < results.size(); ++row) results[row].verdict = std::move(verdicts[row]);
  return results;
}

}  // namespace forensics
