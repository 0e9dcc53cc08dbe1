// Reads cells of any type at nearly the speed of a scan, by working out each distinct value's meaning once.
#pragma once

#include "core/data/dictionary.hpp"

#include "pg/bridge/query.hpp"
#include "pg/source/source_table.hpp"

namespace forensics::pg {

// How one type's values are stored and printed.
class CellType {
 public:
  explicit CellType(const Column& column);

  bool by_value() const { return by_value_; }
  bool is_text() const { return is_text_; }

  // Of a type that is not passed by value.
  std::string_view bytes(Datum datum) const {
    if (length_ > 0) return {DatumGetPointer(datum), static_cast<std::size_t>(length_)};
    const auto* value = reinterpret_cast<const varlena*>(DatumGetPointer(datum));
    if (!VARATT_IS_SHORT(value) || VARATT_IS_EXTERNAL(value)) value = unpack(datum);
    return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
  }

  // Lasts as long as the row.
  std::string_view text(Datum datum) const;

 private:
  int16 length_ = 0;
  bool by_value_ = false;
  bool is_text_ = false;
  Oid output_ = InvalidOid;
};

// Remembers what `meaning` makes of each value's text.
template <typename T>
class Memo {
 public:
  using Meaning = std::function<T(std::string_view text)>;

  Memo(const Column& column, T if_null, Meaning meaning, std::size_t capacity = kAbsent)
      : type_(column), if_null_(if_null), meaning_(std::move(meaning)), capacity_(capacity) {}

  [[gnu::always_inline]] T operator()(NullableDatum cell) {
    if (cell.isnull) return if_null_;
    return type_.by_value() ? recall(std::uint64_t{cell.value}, cell.value)
                            : recall(type_.bytes(cell.value), cell.value);
  }

 private:
  template <typename Key>
  [[gnu::always_inline]] T recall(Key key, Datum datum) {
    const std::uint32_t number = keys_.find(key);
    return number != kAbsent ? meanings_[number] : learn(key, datum);
  }

  template <typename Key>
  [[gnu::noinline]] T learn(Key key, Datum datum) {
    const T meaning = meaning_(type_.text(datum));
    if (meanings_.size() < capacity_) {
      keys_.number(key);
      meanings_.push_back(meaning);
    }
    return meaning;
  }

  CellType type_;
  T if_null_;
  Meaning meaning_;
  std::size_t capacity_;
  Dictionary keys_;
  std::vector<T> meanings_;
};

// Reads a measure, or NaN if the cell has none. Durations come as seconds, and dates as Unix seconds.
class MeasureReader {
 public:
  // What text may hold.
  enum class Kind : std::uint8_t { kNumber, kDuration, kDate, kNumberOrDate };

  // `argument` is register_exam's name for the column, for messages.
  MeasureReader(const Column& column, const char* argument, Kind kind, char decimal_mark);
  MeasureReader(const MeasureReader&) = delete;
  MeasureReader& operator=(const MeasureReader&) = delete;

  double operator()(NullableDatum cell) {
    if (cell.isnull) return NAN;
    switch (type_) {
      case FLOAT8OID:
        return DatumGetFloat8(cell.value);
      case FLOAT4OID:
        return DatumGetFloat4(cell.value);
      case INT2OID:
        return DatumGetInt16(cell.value);
      case INT4OID:
        return DatumGetInt32(cell.value);
      case INT8OID:
        return static_cast<double>(DatumGetInt64(cell.value));
      default:
        return convert(cell);
    }
  }

  // Whether values came with a unit of their own.
  bool saw_duration() const { return saw_duration_; }

 private:
  double convert(NullableDatum cell);
  double parse(std::string_view text);

  Oid type_;
  const char* argument_;
  Kind kind_;
  char decimal_mark_;
  bool saw_duration_ = false;
  Memo<double> parsed_;
};

}  // namespace forensics::pg
