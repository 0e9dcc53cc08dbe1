// The one call that a coordinator makes on a shard, as the SQL function survey_shard.
#pragma once

#include "core/monitoring/formats.hpp"
#include "core/monitoring/plan.hpp"

#include "pg/bridge/datum.hpp"
#include "pg/source/source_table.hpp"

namespace forensics {

// clang-format off
template <> inline constexpr int kMembers<pg::Column> = 5;
template <> inline constexpr int kMembers<pg::ResponseColumns> = 7;
template <> inline constexpr int kMembers<pg::SourceTable> = 9;
// clang-format on

}  // namespace forensics

namespace forensics::pg {

// The answer is a roster or, given a plan, a survey.
struct ShardRequest {
  static constexpr int kMembers = 7;
  std::int32_t shard = 0;  // repeated in the answer, since shards answer in any order
  std::string time_zone;
  std::string date_style;
  SourceTable source;
  Layout layout;
  double from = 0;
  std::optional<Plan> plan;
};

template <typename Content>
struct ShardAnswer {
  static constexpr int kMembers = 2;
  std::int32_t shard = 0;
  Content content;
};

// A record as a bytea.
template <typename T>
Bytes packed(const T& value) {
  return {to_bytes(value)};
}

}  // namespace forensics::pg
