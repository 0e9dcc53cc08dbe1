#include "core/common/error.hpp"
#include "core/monitoring/survey.hpp"

#include "pg/bridge/function.hpp"
#include "pg/monitoring/shard_call.hpp"
#include "pg/source/source_reader.hpp"

extern "C" {
#include <utils/lsyscache.h>
}

namespace forensics::pg {
namespace {

// The arrays that follow the request, one for each column.
std::vector<Parameter> arrays_of(const Call& function) {
  std::vector<Parameter> arrays;
  for (int k = 1; k < function.argument_count(); ++k) {
    const Oid type = call([&] { return get_fn_expr_argtype(function.info->flinfo, k); });
    if (call([&] { return get_element_type(type); }) == InvalidOid)
      throw Error(ErrorKind::kInvalidArgument, "survey_shard takes an array for each column");
    arrays.emplace_back(type, function.info->args[k]);
  }
  return arrays;
}

// Types have other numbers on the coordinator.
void use_local_types(const std::vector<Parameter>& arrays, SourceTable& source) {
  const auto retype = [&](Column& column) {
    if (!column) return;
    if (column.index >= std::ssize(arrays)) reject_archive("It names a column that was not passed.");
    call([&] {
      bool preferred = false;
      column.type = getBaseType(get_element_type(arrays[column.index].type));
      get_type_category_preferred(column.type, &column.category, &preferred);
    });
  };
  for (Column* column : {&source.examinee, &source.attempt, &source.reference, &source.taken_at})
    retype(*column);
  std::ranges::for_each(source.groups, retype);
  for (ResponseColumns& columns : source.responses) {
    for (Column* column :
         {&columns.item, &columns.score, &columns.rt, &columns.choice, &columns.position, &columns.visit})
      retype(*column);
  }
}

LoadedExam read_arrays(ShardRequest& request, const std::vector<Parameter>& arrays) {
  SourceTable& source = request.source;
  if (!source.examinee || source.groups.size() != request.layout.groups.size() ||
      !std::ranges::all_of(source.groups, &Column::operator bool)) {
    reject_archive("It lacks a column.");
  }
  check_layout(request.layout);
  use_local_types(arrays, source);
  source.estimated_rows = 0;

  SourceNames settings;
  settings.time_zone = request.time_zone;
  settings.date_style = request.date_style;
  use_settings_of(settings);
  std::string sql = "SELECT unnest($1)";
  for (std::size_t k = 2; k <= arrays.size(); ++k) sql += concat(", unnest($", k, ")");
  return read_rows(source, request.layout, sql, arrays);
}

}  // namespace

SQL_FUNCTION(survey_shard) {
  auto request = from_bytes<ShardRequest>(call.required<std::string>(0, "request"));
  const LoadedExam loaded = read_arrays(request, arrays_of(call));
  if (!request.plan)
    return call.result(packed(ShardAnswer<Roster>{request.shard, roster_of(loaded, request.from)}));
  return call.result(packed(ShardAnswer<Survey>{request.shard, survey(loaded, request.from, *request.plan)}));
}

}  // namespace forensics::pg
