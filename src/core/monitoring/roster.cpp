#include "core/monitoring/roster.hpp"

#include <span>
#include <utility>

#include "core/common/interrupt.hpp"
#include "core/data/digest.hpp"

namespace forensics {

void add_finding(const QualityFinding& finding, std::vector<QualityFinding>& findings) {
  const auto same = std::ranges::find(findings, finding.problem, &QualityFinding::problem);
  if (same == findings.end()) return findings.push_back(finding);
  same->count += finding.count;
}

std::vector<std::uint32_t> sittings_since(const Exam& exam, double from) {
  std::vector<std::uint32_t> sittings;
  for (std::uint32_t s = 0; s < exam.taken_at.size(); ++s) {
    if (!(exam.taken_at[s] < from)) sittings.push_back(s);
  }
  return sittings;
}

Roster roster_of(const LoadedExam& loaded, double from) {
  const Exam& exam = loaded.exam;
  Roster roster{.sittings = {}, .items = exam.item_names, .quality = {}, .row_count = loaded.row_count};
  const std::vector<std::uint32_t> listed = sittings_since(exam, from);
  for (const std::uint32_t s : listed) {
    poll_interrupt(s);
    const std::span scores(exam.responses.score.data() + exam.responses.begin(s),
                           exam.responses.score.data() + exam.responses.end(s));
    roster.sittings.push_back(
        {exam.examinee_name(s), std::string(exam.attempt_name(s)), exam.taken_at[s],
         loaded.sitting_digests[s], exam.is_reference[s] != 0,
         static_cast<std::uint32_t>(scores.size() - std::ranges::count(scores, kUnanswered)),
         static_cast<std::uint32_t>(std::ranges::count(scores, 1))});
  }
  for (QualityFinding finding : loaded.quality) {
    if (finding.needs_whole_exam) continue;
    if (const std::optional<std::size_t> example = std::exchange(finding.example_sitting, std::nullopt)) {
      const auto found = std::ranges::lower_bound(listed, *example);
      if (found != listed.end() && *found == *example) finding.example_sitting = found - listed.begin();
    }
    roster.quality.push_back(std::move(finding));
  }
  return roster;
}

Roster merge_rosters(std::vector<Roster> parts, std::vector<std::vector<std::uint32_t>>& numbers) {
  using Place = std::pair<std::size_t, std::size_t>;
  const auto entry = [&](Place place) -> RosterEntry& { return parts[place.first].sittings[place.second]; };
  std::vector<Place> order;
  numbers.assign(parts.size(), {});
  for (std::size_t part = 0; part < parts.size(); ++part) {
    poll_interrupt();
    numbers[part].resize(parts[part].sittings.size());
    for (std::size_t k = 0; k < numbers[part].size(); ++k) order.emplace_back(part, k);
    std::ranges::inplace_merge(order, order.end() - std::ssize(numbers[part]), [&](Place a, Place b) {
      return naturally_before(entry(a).examinee, entry(b).examinee);
    });
  }

  Roster roster;
  for (const Place& place : order) {
    numbers[place.first][place.second] = roster.sittings.size();
    roster.sittings.push_back(std::move(entry(place)));
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    roster.items.insert(roster.items.end(), parts[part].items.begin(), parts[part].items.end());
    roster.row_count += parts[part].row_count;
    for (QualityFinding& finding : parts[part].quality) {
      if (finding.example_sitting) finding.example_sitting = numbers[part].at(*finding.example_sitting);
      add_finding(finding, roster.quality);
    }
  }
  put_in_exam_order(roster.items);
  return roster;
}

void put_in_exam_order(std::vector<std::string>& items) {
  std::ranges::sort(items, naturally_before);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

Exam exam_without_responses(const Roster& roster, const std::vector<std::uint32_t>& sittings) {
  Exam exam;
  for (const std::uint32_t s : sittings) {
    const RosterEntry& entry = roster.sittings[s];
    if (exam.examinee_names.empty() || exam.examinee_names.back() != entry.examinee)
      exam.examinee_names.push_back(entry.examinee);
    exam.examinee.push_back(exam.examinee_names.size() - 1);
    exam.attempt_names.push_back(entry.attempt);
    exam.taken_at.push_back(entry.taken_at);
    exam.is_reference.push_back(entry.is_reference);
    exam.responses.start.push_back(0);
  }
  return exam;
}

std::uint64_t digest_of(const Roster& roster, const std::vector<std::uint32_t>& sittings) {
  std::vector<std::uint64_t> digests(sittings.size());
  std::ranges::transform(sittings, digests.begin(),
                         [&](std::uint32_t s) { return roster.sittings[s].digest; });
  return std::stoull(exam_digest(exam_without_responses(roster, sittings), digests), nullptr, 16);
}

}  // namespace forensics
