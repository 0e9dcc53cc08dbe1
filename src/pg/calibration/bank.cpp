// Loads a bank's item parameters from a table.
#include <algorithm>
#include <set>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/function.hpp"
#include "pg/bridge/query.hpp"
#include "pg/calibration/store.hpp"
#include "pg/workflow/load_exam.hpp"

namespace forensics::pg {
namespace {

// The arguments that name columns, in order. Each defaults to its own name.
constexpr int kFirstColumnArgument = 4;
constexpr std::array<std::string_view, 6> kColumns{"item", "a", "b", "c", "alpha", "beta"};

// Selects the six columns, with stand-ins for those that a bank may lack.
std::string bank_query(const Call& call) {
  const auto table = call.required<std::int32_t>(1, "source");
  std::string table_name;
  query("SELECT $1::oid::regclass::text", {table},
        [&](const Row& row) { table_name = row.get<std::string>(0); });
  std::set<std::string> present;
  query("SELECT name FROM forensics.source_columns($1::oid)", {table},
        [&](const Row& row) { present.insert(row.get<std::string>(0)); });

  std::string sql = "SELECT ";
  int argument = kFirstColumnArgument;
  for (const std::string_view role : kColumns) {
    const bool is_required = role == "item" || role == "b";
    const auto name = is_required ? call.required<std::string>(argument, role)
                                  : call.argument<std::optional<std::string>>(argument);
    ++argument;
    // A missing a must be declared, or a misnamed column would pass for the Rasch model.
    const bool is_absent =
        !name || (*name == role && !is_required && role != "a" && !present.contains(*name));
    if (!is_absent && !present.contains(*name)) {
      throw Error(ErrorKind::kInvalidArgument, concat("the bank has no column ", quote(*name)),
                  concat("It was sought in ", table_name, "."),
                  concat("Name the column with ", role, " => '...'",
                         role == "a" ? ", or pass NULL for the Rasch model." : "."));
    }
    const char* stand_in = role == "a" ? "1" : "NULL";
    sql += concat(role == "item" ? "" : ", ", is_absent ? stand_in : quote_name(*name),
                  role == "item" ? "::text" : "::float8");
  }
  return concat(sql, " FROM ", table_name);
}

std::map<std::string, NamedItem> read_bank(const std::string& sql, const BankFormat& format) {
  std::map<std::string, NamedItem> items;
  query(sql, {}, [&](const Row& row) {
    const std::string name(trim(row.get<std::optional<std::string>>(0).value_or("")));
    if (name.empty()) throw Error(ErrorKind::kBadData, "a row of the bank has no item id");
    const auto number = [&](int column) { return row.get<std::optional<double>>(column).value_or(kNaN); };
    const ItemParameters item =
        read_bank_item(name, {number(1), number(2), number(3), number(4), number(5)}, format);
    if (!items.emplace(name, NamedItem{item, item.has_score_model(), item.has_time_model()}).second) {
      throw Error(ErrorKind::kBadData, "the bank lists an item twice", concat("It is ", quote(name), "."),
                  "Load a view with one row for each item.");
    }
  });
  if (std::ranges::none_of(items, [](const auto& entry) { return entry.second.holds_score; }))
    throw Error(ErrorKind::kBadData, "the bank has no item with a value of b");
  return items;
}

// The simplest that covers the bank. Items that it lacks are estimated under this model.
ScoreModel model_of(const std::map<std::string, NamedItem>& items) {
  ScoreModel model = ScoreModel::kRasch;
  for (const auto& [name, item] : items) {
    if (item.parameters.guessing > 0) return ScoreModel::k3pl;
    if (item.holds_score && item.parameters.discrimination != 1) model = ScoreModel::k2pl;
  }
  return model;
}

bool has_rows(const Registration& exam) {
  bool found = false;
  query(concat("SELECT FROM (", resolve_source(exam.source).query(), ") source LIMIT 1"), {},
        [&](const Row& /*row*/) { found = true; });
  return found;
}

}  // namespace

SQL_FUNCTION(load_item_parameters) {
  const BankFormat format{convention(call.required<std::string>(2, "convention")),
                          call.required<double>(3, "scaling")};
  if (format.scaling != 1 && !(std::abs(format.scaling - 1.702) < 0.01)) {
    throw Error(ErrorKind::kInvalidArgument, "scaling must be 1 or 1.702",
                concat("It is ", format.scaling, "."),
                "It is the constant D. A bank that rounds it to 1.7 may say so.");
  }
  const Registration registration = lock_exam(call.required<std::string>(0, "exam"));
  CalibrationRecord record;
  record.bank = format;
  record.items = read_bank(bank_query(call), format);
  record.summary.options.model = model_of(record.items);
  // An exam that has not begun is checked against its bank by its first analysis.
  if (has_rows(registration)) refresh(record, load_exam(registration).exam);
  return call.result(write_calibration(registration, record));
}

}  // namespace forensics::pg
