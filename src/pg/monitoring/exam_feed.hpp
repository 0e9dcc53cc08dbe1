// A registered exam as a monitor reads it, set against the table of the sittings that it has taken in.
#pragma once

#include "core/monitoring/feed.hpp"

#include "pg/monitoring/servers.hpp"

namespace forensics::pg {

class ExamFeed : public Feed {
 public:
  explicit ExamFeed(const Registration& exam) : exam_id_(exam.id), servers_(exam) {}

  const Roster& read(double from) override;
  Survey survey(const Plan& plan) override { return servers_.survey(plan); }
  Recognition recognise() override;

  // Notes that the fresh sittings have been taken in, and the withdrawn ones are gone.
  void remember(const Recognition& known) const;

  const Roster& roster() const { return roster_; }
  std::size_t shard_count() const { return servers_.shard_count(); }

  // From the latest recognition.
  std::vector<std::int64_t> sitting_ids;
  std::vector<std::int64_t> withdrawn_ids;

 private:
  void recognise_strangers(const std::vector<std::uint32_t>& strangers, Recognition& known);

  std::int32_t exam_id_;
  Servers servers_;
  double from_ = kNaN;
  Roster roster_;
};

}  // namespace forensics::pg
