// Finds a registered table and its columns in the catalog.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace forensics::pg {

// As the user wrote them. Without an item column the table is wide: score, rt, choice and position are then
// patterns, in which * stands for the item.
struct SourceNames {
  std::string schema;
  std::string table;
  std::string examinee;
  std::optional<std::string> item, score, rt, choice, position, visit, attempt, reference, taken_at;
  std::vector<std::string> groups;
  // Those of the session that registered it, so that every session reads dates alike.
  std::string time_zone;
  std::string date_style;
  // The remedy for a missing group column, if the registration is not where it was named.
  const char* groups_hint = nullptr;
};

struct Column {
  std::string name;
  std::uint32_t type = 0;  // a domain's base type
  std::string type_name;
  char category = 0;  // pg_type.typcategory
  int index = -1;     // in the query's result; -1 if there is no such column

  explicit operator bool() const { return index >= 0; }
};

// The columns that hold one response. A long table has one such set, and a wide table one for each item.
struct ResponseColumns {
  std::string item_name;  // in a wide table
  Column item, score, rt, choice, position, visit;
};

struct SourceTable {
  std::string table;                  // qualified and quoted
  std::vector<std::string> selected;  // the quoted names of the columns to read
  double estimated_rows = 0;
  Column examinee, attempt, reference, taken_at;
  std::vector<Column> groups;
  std::vector<ResponseColumns> responses;

  std::string query() const;
};

// Throws if the table or a column is missing, or a column's type cannot serve.
SourceTable resolve_source(const SourceNames& names);

}  // namespace forensics::pg
