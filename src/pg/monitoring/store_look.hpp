// Stores what a look has changed, on top of the run that the views show.
#pragma once

#include "core/monitoring/look.hpp"

#include "pg/monitoring/exam_feed.hpp"
#include "pg/workflow/run.hpp"

namespace forensics::pg {

struct Changes {
  std::int64_t new_item_flags = 0;
  std::int64_t new_examinee_flags = 0;
  std::vector<std::uint32_t> suspect_sittings;  // those stored as watched or flagged
};

// A full analysis has evidence that a monitor lacks. So where `base_is_analysis`, its verdict on an item
// stands until the monitor's is as strong.
Changes store_changed_verdicts(const Run& run, const ExamFeed& feed, const Look& look, bool base_is_analysis);

// The leaks, their dates and the sittings exposed to them.
void store_tracked_leaks(const Run& run, const ExamFeed& feed, const Look& look, Memory& memory);

}  // namespace forensics::pg
