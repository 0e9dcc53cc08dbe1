// Defines SQL-callable functions, reads their arguments and builds their results.
#pragma once

#include <array>

#include "pg/bridge/datum.hpp"

namespace forensics::pg {

class Call {
 public:
  explicit Call(FunctionCallInfo info) : info(info) {}

  int argument_count() const { return info->nargs; }
  bool is_null(int index) const { return info->args[index].isnull; }

  // NULL is an error unless T is an optional.
  template <typename T>
  T argument(int index) const {
    return from_datum<T>(info->args[index]);
  }

  // The same, for a function that is not STRICT: the error names the argument.
  template <typename T>
  T required(int index, std::string_view name) const {
    if (is_null(index)) reject_null_argument(name);
    return argument<T>(index);
  }

  template <typename T>
  Datum result(const T& value) const {
    const NullableDatum datum = to_datum(value);
    info->isnull = datum.isnull;
    return datum.value;
  }

  // One row of the function's composite result type.
  template <typename... Columns>
  Datum record(const Columns&... columns) const {
    return make_record(std::array{to_datum(columns)...});
  }

  [[noreturn]] static void reject_null_argument(std::string_view name);

  FunctionCallInfo info;

 private:
  Datum make_record(std::span<const NullableDatum> columns) const;
};

// The rows of a set-returning function, which then returns done().
class ResultSet {
 public:
  explicit ResultSet(const Call& function);

  template <typename... Columns>
  void add(const Columns&... columns) {
    MemoryContext outer = MemoryContextSwitchTo(row_memory_);
    store(std::array{to_datum(columns)...});
    MemoryContextSwitchTo(outer);
    MemoryContextReset(row_memory_);
  }

  static Datum done() { return 0; }

 private:
  void store(std::span<const NullableDatum> columns);

  ReturnSetInfo* set_;
  MemoryContext row_memory_;
};

}  // namespace forensics::pg

// Starts the definition of the C function `forensics_<name>`. Its body sees `call` and may throw.
#define SQL_FUNCTION(name)                                                                       \
  static Datum name##_body(const ::forensics::pg::Call& call);                                   \
  _Pragma("GCC visibility push(default)") extern "C" {                                           \
    PG_FUNCTION_INFO_V1(forensics_##name);                                                       \
    Datum forensics_##name(PG_FUNCTION_ARGS) {                                                   \
      return ::forensics::pg::guard([=] { return name##_body(::forensics::pg::Call(fcinfo)); }); \
    }                                                                                            \
  }                                                                                              \
  _Pragma("GCC visibility pop") static Datum name##_body(const ::forensics::pg::Call& call)
