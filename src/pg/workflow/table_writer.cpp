#include <algorithm>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

#include "pg/bridge/scopes.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {

void TableWriter::insert() const {
  // Bounds the memory that the arrays take, and the time between checks for a cancel.
  constexpr std::size_t kRowsAStatement = 10'000;

  std::string names;
  std::string values;
  for (std::size_t k = 0; k < columns_.size(); ++k) {
    const char* comma = k == 0 ? "" : ", ";
    names += comma + quote_name(columns_[k].name);
    values +=
        columns_[k].varies ? concat(comma, "pg_catalog.unnest($", k + 1, ")") : concat(comma, "$", k + 1);
  }
  const std::string sql =
      concat("INSERT INTO forensics.", quote_name(table_), " (", names, ") SELECT ", values);

  for (std::size_t begin = 0; begin < row_count_; begin += kRowsAStatement) {
    const ScratchMemory memory;
    std::vector<Parameter> parameters;
    for (const Column& column : columns_) {
      poll_interrupt();
      parameters.push_back(column.slice(begin, std::min(begin + kRowsAStatement, row_count_)));
    }
    query(sql, parameters);
  }
}

}  // namespace forensics::pg
