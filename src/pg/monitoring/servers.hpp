// Reads an exam's look-back window where it lies: in this backend, or on each of its shards.
#pragma once

#include "core/monitoring/survey.hpp"

#include "pg/monitoring/shard_call.hpp"
#include "pg/workflow/registry.hpp"

namespace forensics::pg {

class Servers {
 public:
  explicit Servers(const Registration& exam);

  Roster read(double from);
  // Of the sittings in the latest roster.
  Survey survey(const Plan& plan);

  std::size_t shard_count() const { return shards_.size(); }

 private:
  std::string window_of(const std::string& table) const;
  template <typename Content>
  std::vector<Content> ask_shards(const Plan* plan) const;
  Survey survey_shards(Plan plan) const;

  ShardRequest request_;
  std::vector<std::string> shards_;                  // their tables; none if the rows are read here
  std::vector<std::vector<std::uint32_t>> numbers_;  // by shard and sitting, the place in the roster
  LoadedExam loaded_;                                // without shards
};

}  // namespace forensics::pg
