// Writes columns held in C++ to one of the extension's tables:
//
//   TableWriter("leaks", leaks.size())
//       .constant("exam_id", exam.id)
//       .column("name", names)
//       .column("users", [&](std::size_t row) { return leaks[row].users.size(); })
//       .insert();
#pragma once

#include <concepts>

#include "pg/bridge/query.hpp"

namespace forensics::pg {

class TableWriter {
 public:
  TableWriter(std::string table, std::size_t row_count);

  template <typename T>
  TableWriter& constant(const std::string& name, const T& value) {
    return add(name, next_parameter(), [value = storable(value)](Rows) { return Parameter(value); });
  }

  // The function gives a row's number, boolean or text. NaN and an empty optional are NULL.
  template <std::invocable<std::size_t> Function>
  TableWriter& column(const std::string& name, Function value_of) {
    return add(name, "pg_catalog.unnest(" + next_parameter() + ")", [value_of](Rows rows) {
      std::vector<decltype(storable(value_of(0)))> values;
      values.reserve(rows.size());
      for (const std::size_t row : rows) values.push_back(storable(value_of(row)));
      return Parameter(values);
    });
  }

  // The vector must live until insert.
  template <typename T>
  TableWriter& column(const std::string& name, const std::vector<T>& values) {
    return column(name, [&values](std::size_t row) { return values.at(row); });
  }

  TableWriter& timestamp_column(const std::string& name, const std::vector<double>& unix_seconds);

  // Stores these rows and no others.
  TableWriter& only(std::vector<std::size_t> rows) {
    rows_ = std::move(rows);
    return *this;
  }

  // Stores the rows in rising order of these keys, one for each row.
  TableWriter& order_by(const std::vector<std::int64_t>& keys);

  void insert() const;

 private:
  using Rows = std::span<const std::size_t>;

  struct Column {
    std::string name;
    std::string expression;
    std::function<Parameter(Rows)> parameter;
  };

  std::string next_parameter() const { return "$" + std::to_string(columns_.size() + 1); }
  TableWriter& add(const std::string& name, std::string expression, std::function<Parameter(Rows)> parameter);

  // The nearest type that has a datum. The table's own column narrows it again.
  template <typename T>
  static auto storable(const T& value) {
    if constexpr (std::same_as<T, bool>) {
      return value;
    } else if constexpr (std::integral<T>) {
      return static_cast<std::int64_t>(value);
    } else if constexpr (std::floating_point<T>) {
      return static_cast<double>(value);
    } else if constexpr (requires { value.has_value(); }) {
      return value ? std::optional(storable(*value)) : std::nullopt;
    } else {
      return std::string(value);
    }
  }

  std::string table_;
  std::vector<std::size_t> rows_;
  std::vector<Column> columns_;
};

// Empty text as NULL.
inline std::optional<std::string> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

}  // namespace forensics::pg
