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
  TableWriter(std::string table, std::size_t row_count) : table_(std::move(table)), row_count_(row_count) {}

  template <typename T>
  TableWriter& constant(const std::string& name, const T& value) {
    columns_.push_back(
        {name, false, [value = storable(value)](std::size_t, std::size_t) { return Parameter(value); }});
    return *this;
  }

  // The function gives a row's number, boolean or text. NaN and an empty optional are NULL.
  template <std::invocable<std::size_t> Function>
  TableWriter& column(const std::string& name, Function value_of) {
    columns_.push_back({name, true, [value_of](std::size_t begin, std::size_t end) {
                          std::vector<decltype(storable(value_of(begin)))> values;
                          values.reserve(end - begin);
                          for (std::size_t row = begin; row < end; ++row)
                            values.push_back(storable(value_of(row)));
                          return Parameter(values);
                        }});
    return *this;
  }

  // The vector must live until insert.
  template <typename T>
  TableWriter& column(const std::string& name, const std::vector<T>& values) {
    return column(name, [&values](std::size_t row) { return values.at(row); });
  }

  void insert() const;

 private:
  struct Column {
    std::string name;
    bool varies;
    std::function<Parameter(std::size_t begin, std::size_t end)> slice;
  };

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
  std::size_t row_count_;
  std::vector<Column> columns_;
};

// Empty text as NULL.
inline std::optional<std::string> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional<std::string>(text);
}

}  // namespace forensics::pg
