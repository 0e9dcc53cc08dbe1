#include <unordered_map>

#include "core/analysis/status_name.hpp"

#include "pg/monitoring/store_look.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

int strength_of(std::string_view status) {
  constexpr std::array kRising{Status::kNotAssessable, Status::kClear, Status::kWatch, Status::kFlagged};
  return static_cast<int>(std::ranges::find(kRising, status, status_name) - kRising.begin());
}

// A verdict that the views show now.
struct Shown {
  std::string status;
  std::int64_t answered = 0;
  std::int64_t correct = 0;

  explicit Shown(const Row& row)
      : status(row.get<std::string>(1)),
        answered(row.get<std::int32_t>(2)),
        correct(row.get<std::int32_t>(3)) {}

  // Positive if the new verdict is the stronger.
  int against(const Verdict& verdict) const {
    return strength_of(status_name(verdict.status)) - strength_of(status);
  }
};

template <typename Key>
void mark_replaced(const Run& run, const std::string& table, const std::string& key,
                   const std::vector<Key>& keys) {
  if (keys.empty()) return;
  query("UPDATE forensics." + table +
            " SET replaced_in_run = $3 WHERE exam_id = $1 AND base_run_id = $2 AND replaced_in_run IS NULL "
            "AND " +
            key + " = ANY ($4)",
        {run.exam_id, run.base_id, run.id, keys});
}

// Those of all the sittings after a reconciliation, and otherwise only those that may change.
std::unordered_map<std::int64_t, Shown> shown_sittings(const Run& run, const Look& look) {
  std::vector<std::int64_t> ids;
  for (std::size_t s = 0; s < run.sitting_ids.size() && !look.reconciled; ++s) {
    if (look.known.is_fresh(s) || is_suspect(look.analysis.sittings[s])) ids.push_back(run.sitting_ids[s]);
  }
  const std::string current =
      R"(SELECT sitting_id, status, items_answered, items_correct FROM forensics.sitting_verdicts
                                 WHERE exam_id = $1 AND base_run_id = $2 AND replaced_in_run IS NULL)";
  std::unordered_map<std::int64_t, Shown> shown;
  query(look.reconciled
            ? current
            : "SELECT v.* FROM unnest($3) id, LATERAL (" + current + " AND sitting_id = id LIMIT 1) v",
        {run.exam_id, run.base_id, ids},
        [&](const Row& row) { shown.emplace(row.get<std::int64_t>(0), row); });
  return shown;
}

// A sitting keeps its verdict until its rows change or there is a stronger one.
bool replaces(const Shown& shown, const Verdict& verdict, Standing standing, const RosterEntry& sitting) {
  if (standing == Standing::kUnchanged) return is_suspect(verdict) && shown.against(verdict) > 0;
  return standing == Standing::kChanged || shown.against(verdict) > 0 || shown.answered != sitting.answered ||
         shown.correct != sitting.correct;
}

void store_sittings(const Run& run, const ExamFeed& feed, const Look& look, Changes& changes) {
  const std::vector<RosterEntry>& sittings = feed.roster().sittings;
  const Analysis& analysis = look.analysis;
  std::unordered_map<std::int64_t, Shown> shown = shown_sittings(run, look);
  std::vector<std::int64_t> replaced = feed.withdrawn_ids;
  std::vector<std::size_t> rows;
  std::vector<double> dates;
  for (std::size_t s = 0; s < sittings.size(); ++s) {
    dates.push_back(sittings[s].taken_at);
    const Verdict& verdict = analysis.sittings[s];
    const Standing standing = look.known.standing[s];
    const auto earlier = shown.extract(run.sitting_ids[s]);
    if (standing == Standing::kSettled) continue;
    if (earlier ? !replaces(earlier.mapped(), verdict, standing, sittings[s]) : !look.known.is_fresh(s))
      continue;
    if (earlier) replaced.push_back(earlier.key());
    rows.push_back(s);
    if (is_suspect(verdict)) changes.suspect_sittings.push_back(s);
    changes.new_examinee_flags +=
        verdict.status == Status::kFlagged && (!earlier || earlier.mapped().against(verdict) > 0);
  }
  // A full analysis saw these, and they have gone since.
  for (const auto& [id, verdict] : shown) replaced.push_back(id);
  mark_replaced(run, "sitting_verdicts", "sitting_id", replaced);
  verdict_table("sitting_verdicts", run, analysis.sittings, analysis.findings.sittings,
                analysis.leak_of_sitting)
      .column("sitting_id", run.sitting_ids)
      .column("is_reference", [&](std::size_t s) { return sittings[s].is_reference; })
      .column("items_answered", [&](std::size_t s) { return sittings[s].answered; })
      .column("items_correct", [&](std::size_t s) { return sittings[s].correct; })
      .timestamp_column("taken_at", dates)
      .only(std::move(rows))
      .order_by(run.sitting_ids)
      .insert();
}

void store_items(const Run& run, const Look& look, bool base_is_analysis, Changes& changes) {
  const Analysis& analysis = look.analysis;
  Mask stays(look.items.size());
  Mask was_flagged(look.items.size());
  Names replaced;
  query(R"(SELECT item, status, times_answered, times_correct, coalesce(evidence, 0), coalesce(q_value, 0),
                  coalesce(leak, 0), stored_in_run = base_run_id
           FROM forensics.item_verdicts WHERE exam_id = $1 AND base_run_id = $2 AND replaced_in_run IS NULL)",
        {run.exam_id, run.base_id}, [&](const Row& row) {
          const auto name = row.get<std::string>(0);
          const std::size_t j =
              std::ranges::lower_bound(look.items, name, naturally_before) - look.items.begin();
          if (j < look.items.size() && look.items[j] == name) {
            const Shown shown(row);
            const Verdict& verdict = analysis.items[j];
            const auto is_close = [](double stored, double value) {
              return !(std::abs(stored - value) > 1e-9 * stored);
            };
            const bool is_same = shown.against(verdict) == 0 &&
                                 shown.answered == look.item_counts[j].answered &&
                                 shown.correct == look.item_counts[j].correct &&
                                 is_close(row.get<double>(4), evidence_of(verdict.log_p)) &&
                                 is_close(row.get<double>(5), verdict.q_value) &&
                                 row.get<std::int32_t>(6) == analysis.leak_of_item[j];
            was_flagged[j] = shown.status == status_name(Status::kFlagged);
            stays[j] = is_same || (base_is_analysis && row.get<bool>(7) && shown.against(verdict) < 0);
            if (stays[j]) return;
          }
          replaced.push_back(name);
        });
  std::vector<std::size_t> rows;
  for (std::size_t j = 0; j < stays.size(); ++j) {
    if (!stays[j]) rows.push_back(j);
    changes.new_item_flags += analysis.items[j].status == Status::kFlagged && !was_flagged[j];
  }
  mark_replaced(run, "item_verdicts", "item", replaced);
  verdict_table("item_verdicts", run, analysis.items, analysis.findings.items, analysis.leak_of_item)
      .column("item", look.items)
      .column("times_answered", [&](std::size_t j) { return look.item_counts[j].answered; })
      .column("times_correct", [&](std::size_t j) { return look.item_counts[j].correct; })
      .only(std::move(rows))
      .insert();
}

}  // namespace

Changes store_changed_verdicts(const Run& run, const ExamFeed& feed, const Look& look,
                               bool base_is_analysis) {
  Changes changes;
  store_sittings(run, feed, look, changes);
  store_items(run, look, base_is_analysis, changes);
  return changes;
}

}  // namespace forensics::pg
