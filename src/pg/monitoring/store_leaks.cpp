#include "pg/monitoring/store_look.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

void store_dates(const Run& run, const std::vector<TrackedLeak>& leaks) {
  std::vector<double> began;
  std::vector<double> earliest;
  std::vector<double> flagged;
  std::vector<double> as_of;
  for (const TrackedLeak& leak : leaks) {
    began.push_back(leak.onset.likeliest);
    earliest.push_back(leak.onset.earliest);
    flagged.push_back(leak.flagged_at);
    as_of.push_back(leak.flagged_as_of);
  }
  query("DELETE FROM forensics.monitored_leaks WHERE exam_id = $1", {run.exam_id});
  TableWriter("monitored_leaks", leaks.size())
      .constant("exam_id", run.exam_id)
      .column("leak", [](std::size_t k) { return k + 1; })
      .timestamp_column("began_at", began)
      .timestamp_column("earliest_start", earliest)
      .timestamp_column("first_flagged_at", flagged)
      .timestamp_column("first_flagged_as_of", as_of)
      .column("first_flagged_run_id", [&](std::size_t k) { return leaks[k].flagged_in_run; })
      .insert();
}

void store_exposures(const Run& run, const Look& look, const std::vector<std::int64_t>& withdrawn) {
  std::vector<std::int64_t> outdated = withdrawn;
  for (std::size_t s = 0; s < run.sitting_ids.size(); ++s) {
    if (look.known.standing[s] == Standing::kChanged) outdated.push_back(run.sitting_ids[s]);
  }
  if (look.reconciled || !outdated.empty()) {
    query("DELETE FROM forensics.leak_exposures WHERE exam_id = $1 AND ($2 OR sitting_id = ANY ($3))",
          {run.exam_id, look.reconciled, outdated});
  }
  const std::vector<Exposure>& exposures = look.exposures;
  std::vector<std::int64_t> ids(exposures.size());
  std::ranges::transform(exposures, ids.begin(),
                         [&](const Exposure& e) { return run.sitting_ids[e.sitting]; });
  TableWriter("leak_exposures", exposures.size())
      .constant("exam_id", run.exam_id)
      .column("sitting_id", ids)
      .column("leak", [&](std::size_t k) { return exposures[k].leak; })
      .column("items_seen", [&](std::size_t k) { return exposures[k].items; })
      .order_by(ids)
      .insert();
}

}  // namespace

void store_tracked_leaks(const Run& run, const ExamFeed& feed, const Look& look, Memory& memory) {
  for (TrackedLeak& leak : memory.leaks) {
    if (leak.flagged_in_run == 0) leak.flagged_in_run = run.id;
  }
  store_leaks(run, look.analysis.leaks);
  if (look.reconciled) store_dates(run, memory.leaks);
  store_exposures(run, look, feed.withdrawn_ids);
}

}  // namespace forensics::pg
