#include <unordered_map>
#include <utility>

#include "pg/monitoring/exam_feed.hpp"
#include "pg/workflow/run.hpp"

namespace forensics::pg {
namespace {

std::string key_of(const std::string& examinee, const std::string& attempt) {
  return examinee + '\0' + attempt;
}

// An undated sitting is in every window.
double stored_date(const RosterEntry& sitting) { return std::fmin(sitting.taken_at, kInfinity); }

}  // namespace

const Roster& ExamFeed::read(double from) {
  if (std::exchange(from_, from) != from) roster_ = servers_.read(from);
  return roster_;
}

Recognition ExamFeed::recognise() {
  const std::vector<RosterEntry>& sittings = roster_.sittings;
  std::unordered_map<std::string, std::uint32_t> numbers;
  for (std::uint32_t s = 0; s < sittings.size(); ++s)
    numbers[key_of(sittings[s].examinee, sittings[s].attempt)] = s;

  Recognition known{.standing = std::vector(sittings.size(), Standing::kNew)};
  sitting_ids.assign(sittings.size(), 0);
  withdrawn_ids.clear();
  // The LIMIT keeps the lookup on the index, whatever the statistics say.
  query(R"(SELECT m.sitting_id, m.digest, m.taken_at, coalesce(s.examinee, ''), coalesce(s.attempt, '')
           FROM forensics.monitored_sittings m
           LEFT JOIN LATERAL (SELECT examinee, attempt FROM forensics.sittings
                              WHERE (sitting_id, exam_id) = (m.sitting_id, $1) LIMIT 1) s ON true
           WHERE m.exam_id = $1 AND m.taken_at >= $2)",
        {exam_id_, from_}, [&](const Row& row) {
          const auto found = numbers.find(key_of(row.get<std::string>(3), row.get<std::string>(4)));
          bool is_same = false;
          if (found == numbers.end()) {
            withdrawn_ids.push_back(row.get<std::int64_t>(0));
          } else {
            const std::uint32_t s = found->second;
            is_same = row.get<std::int64_t>(1) == static_cast<std::int64_t>(sittings[s].digest);
            known.standing[s] = is_same ? Standing::kUnchanged : Standing::kChanged;
            sitting_ids[s] = row.get<std::int64_t>(0);
          }
          if (!is_same) known.corrected_from = std::min(known.corrected_from, row.get<double>(2));
        });
  known.withdrawn = std::ssize(withdrawn_ids);

  std::vector<std::uint32_t> strangers;
  for (std::uint32_t s = 0; s < sittings.size(); ++s) {
    if (known.standing[s] == Standing::kNew) strangers.push_back(s);
  }
  recognise_strangers(strangers, known);
  return known;
}

// A sitting that the window did not hold is new, unless these are later rows of one that has settled.
void ExamFeed::recognise_strangers(const std::vector<std::uint32_t>& strangers, Recognition& known) {
  const std::vector<std::int64_t> ids =
      identify_sittings(exam_id_, exam_without_responses(roster_, strangers));
  for (std::size_t k = 0; k < ids.size(); ++k) sitting_ids[strangers[k]] = ids[k];
  if (std::isinf(from_)) return;
  auto next = strangers.begin();
  query(R"(SELECT (SELECT taken_at FROM forensics.monitored_sittings WHERE (sitting_id, exam_id) = (id, $1))
           FROM unnest($2) id)",
        {exam_id_, ids}, [&](const Row& row) {
          const std::uint32_t s = *next++;
          if (row.datum(0).isnull) return;
          known.standing[s] = Standing::kSettled;
          // Within a day, it is only a sitting that ran over the start of the window.
          known.stragglers += roster_.sittings[s].taken_at > row.get<double>(0) + kDay;
        });
}

void ExamFeed::remember(const Recognition& known) const {
  std::vector<std::size_t> fresh;
  std::vector<std::int64_t> outdated = withdrawn_ids;
  for (std::size_t s = 0; s < known.standing.size(); ++s) {
    if (known.standing[s] == Standing::kChanged) outdated.push_back(sitting_ids[s]);
    if (known.is_fresh(s)) fresh.push_back(s);
  }
  if (!outdated.empty())
    query("DELETE FROM forensics.monitored_sittings WHERE exam_id = $1 AND sitting_id = ANY ($2)",
          {exam_id_, outdated});
  TableWriter("monitored_sittings", known.standing.size())
      .constant("exam_id", exam_id_)
      .column("sitting_id", sitting_ids)
      .column("digest", [&](std::size_t s) { return roster_.sittings[s].digest; })
      .column("taken_at", [&](std::size_t s) { return stored_date(roster_.sittings[s]); })
      .only(std::move(fresh))
      .order_by(sitting_ids)
      .insert();
}

}  // namespace forensics::pg
