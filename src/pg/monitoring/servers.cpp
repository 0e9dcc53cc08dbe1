#include <utility>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/monitoring/servers.hpp"
#include "pg/source/source_reader.hpp"

namespace forensics::pg {
namespace {

std::vector<std::string> find_shards(const Registration& exam, const SourceTable& source) {
  std::vector<std::string> shards;
  std::optional<std::string> obstacle;
  query("SELECT shard, obstacle FROM forensics.source_shards($1::regclass, $2)",
        {source.table, source.examinee.name}, [&](const Row& row) {
          shards.push_back(row.get<std::string>(0));
          if (!obstacle) obstacle = row.get<std::optional<std::string>>(1);
        });
  if (!shards.empty() && source.selected.size() >= FUNC_MAX_ARGS)
    obstacle = "The table has too many columns to pass.";
  if (!obstacle) return shards;
  warn(concat("the responses of exam ", quote(exam.name), " are fetched from their servers"), *obstacle);
  return {};
}

}  // namespace

Servers::Servers(const Registration& exam) {
  if (!exam.source.taken_at) {
    throw Error(ErrorKind::kInvalidArgument,
                concat("exam ", quote(exam.name), " has no dates to be monitored by"), {},
                "Register it with taken_at => 'column', or call analyze_exam.");
  }
  use_settings_of(exam.source);
  request_ = {0, exam.source.time_zone, exam.source.date_style, resolve_source(exam.source), exam.layout, 0,
              {}};
  // A window need not hold any of them.
  request_.layout.known_items.clear();
  request_.source.estimated_rows = 0;
  shards_ = find_shards(exam, request_.source);
}

// A WHERE clause that an index can serve and that postgres_fdw will send. It may let in more than the window.
std::string Servers::window_of(const std::string& table) const {
  const Column& date = request_.source.taken_at;
  if (std::isinf(request_.from) ||
      (date.type != TIMESTAMPTZOID && date.type != TIMESTAMPOID && date.type != DATEOID))
    return "";
  // Where clocks go back, a local time comes twice.
  const double from = request_.from - (date.type == TIMESTAMPOID ? 2 * 3600 : 0);
  std::string start;
  query("SELECT quote_literal(to_timestamp($1)::" + date.type_name + ")", {from},
        [&](const Row& row) { start = row.get<std::string>(0); });
  const std::string column = quote_name(date.name);
  std::string recent =
      concat(" WHERE ", column, " >= ", start, " OR ", column, " IS NULL OR ", column, " = '-infinity'");
  if (!request_.source.attempt) return recent;

  // What a retaker saw at an earlier attempt is no evidence, however long ago that was.
  const std::string examinee = quote_name(request_.source.examinee.name);
  const std::string present = concat("(SELECT ", examinee, " FROM ", table, recent, " GROUP BY 1)");
  return concat(" WHERE ", examinee, shards_.empty() ? " IN " + present : " = ANY (ARRAY" + present + ")");
}

// postgres_fdw sends a whole aggregate, and any function of it, to a server that has the extension.
template <typename Content>
std::vector<Content> Servers::ask_shards(const Plan* plan) const {
  std::string arrays;
  for (const std::string& column : request_.source.selected) arrays += ", array_agg(" + column + ")";
  ShardRequest request = request_;
  if (plan != nullptr) request.plan = *plan;

  std::string sql;
  std::vector<Parameter> requests;
  for (const std::string& shard : shards_) {
    if (plan != nullptr) {
      request.plan->sittings.clear();
      for (const std::uint32_t s : numbers_[request.shard])
        request.plan->sittings.push_back(plan->sittings[s]);
    }
    requests.emplace_back(packed(request));
    sql += concat(sql.empty() ? "" : " UNION ALL ", "SELECT forensics.survey_shard($", ++request.shard,
                  arrays, ") FROM ", shard, window_of(shard));
  }
  std::vector<Content> contents(shards_.size());
  query(sql, requests, [&](const Row& row) {
    auto answer = from_bytes<ShardAnswer<Content>>(row.get<std::string>(0));
    contents.at(answer.shard) = std::move(answer.content);
  });
  return contents;
}

Roster Servers::read(double from) {
  request_.from = from;
  if (!shards_.empty()) return merge_rosters(ask_shards<Roster>(nullptr), numbers_);
  const SourceTable& source = request_.source;
  loaded_ = {};
  loaded_ = read_rows(source, request_.layout, source.query() + window_of(source.table));
  return roster_of(loaded_, from);
}

// Whether an item's rapid answers are guesses is settled over all shards first, as one server would.
Survey Servers::survey_shards(Plan plan) const {
  if (plan.task != Task::kRawExcerpts) {
    const Task task = std::exchange(plan.task, Task::kRapidMargins);
    for (const ItemSummary& item : merge_surveys(ask_shards<Survey>(&plan), plan).items)
      plan.rapid_margins.push_back(item.rapid_margin);
    plan.task = task;
  }
  return merge_surveys(ask_shards<Survey>(&plan), plan);
}

Survey Servers::survey(const Plan& plan) {
  if (!shards_.empty()) return survey_shards(plan);
  std::vector<Survey> only;
  only.push_back(forensics::survey(loaded_, request_.from, plan));
  return merge_surveys(std::move(only), plan);
}

}  // namespace forensics::pg
