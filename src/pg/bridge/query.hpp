// Runs SQL in the caller's transaction, with the caller's privileges. Values travel as parameters.
#pragma once

#include <functional>

#include "pg/bridge/datum.hpp"

namespace forensics::pg {

struct Parameter {
  template <typename T>
  Parameter(const T& value) : type(Type<T>::kOid), datum(to_datum(value)) {}
  Parameter(Oid type, NullableDatum datum) : type(type), datum(datum) {}

  Oid type;
  NullableDatum datum;
};

// Valid only while the callback that received it runs.
class Row {
 public:
  explicit Row(TupleTableSlot* slot) : slot_(slot) {}

  NullableDatum datum(int column) const { return {slot_->tts_values[column], slot_->tts_isnull[column]}; }

  template <typename T>
  T get(int column) const {
    return from_datum<T>(datum(column));
  }

 private:
  TupleTableSlot* slot_;
};

using RowHandler = std::function<void(const Row&)>;

// Hands each result row to `on_row` as the executor makes it, so none is stored.
void query(const std::string& sql, const std::vector<Parameter>& parameters, const RowHandler& on_row = {});

// A table's or column's name, quoted for use in SQL.
std::string quote_name(const std::string& name);

}  // namespace forensics::pg
