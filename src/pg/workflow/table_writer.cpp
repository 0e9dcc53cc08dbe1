#include <algorithm>
#include <numeric>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

#include "pg/bridge/scopes.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {

TableWriter::TableWriter(std::string table, std::size_t row_count)
    : table_(std::move(table)), rows_(row_count) {
  std::iota(rows_.begin(), rows_.end(), 0);
}

TableWriter& TableWriter::add(const std::string& name, std::string expression,
                              std::function<Parameter(Rows)> parameter) {
  columns_.push_back({name, std::move(expression), std::move(parameter)});
  return *this;
}

TableWriter& TableWriter::timestamp_column(const std::string& name, const std::vector<double>& unix_seconds) {
  column(name, unix_seconds);
  columns_.back().expression = "pg_catalog.to_timestamp(" + columns_.back().expression + ")";
  return *this;
}

TableWriter& TableWriter::order_by(const std::vector<std::int64_t>& keys) {
  std::ranges::stable_sort(rows_, {}, [&](std::size_t row) { return keys.at(row); });
  return *this;
}

void TableWriter::insert() const {
  // Bounds the memory that the arrays take, and the time between checks for a cancel.
  constexpr std::size_t kRowsAStatement = 10'000;

  std::string names;
  std::string values;
  for (const Column& column : columns_) {
    names += (names.empty() ? "" : ", ") + quote_name(column.name);
    values += (values.empty() ? "" : ", ") + column.expression;
  }
  const std::string sql =
      concat("INSERT INTO forensics.", quote_name(table_), " (", names, ") SELECT ", values);

  for (std::size_t begin = 0; begin < rows_.size(); begin += kRowsAStatement) {
    const ScratchMemory memory;
    const Rows batch = Rows(rows_).subspan(begin, std::min(kRowsAStatement, rows_.size() - begin));
    std::vector<Parameter> parameters;
    for (const Column& column : columns_) {
      poll_interrupt();
      parameters.push_back(column.parameter(batch));
    }
    query(sql, parameters);
  }
}

}  // namespace forensics::pg
