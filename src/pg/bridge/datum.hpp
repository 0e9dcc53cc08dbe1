// Conversions between C++ values and datums.
//
// bool, int32_t, int64_t, double and std::string stand for boolean, integer, bigint, double precision and
// text; a vector of them for an array; an optional for a value that may be NULL. A NaN double leaves as
// NULL, since the core marks what is missing that way.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pg/bridge/errors.hpp"

namespace forensics::pg {

template <typename T>
struct Type;

inline constexpr NullableDatum kNull{0, true};

template <typename T>
NullableDatum to_datum(const T& value) {
  return Type<T>::write(value);
}

[[noreturn]] void reject_null();

template <typename T>
T from_datum(NullableDatum datum) {
  if constexpr (requires { Type<T>::kNullable; }) {
    if (datum.isnull) return std::nullopt;
  } else if (datum.isnull) {
    reject_null();
  }
  return Type<T>::read(datum.value);
}

// A datum that is already in the form that the SQL declaration names.
template <>
struct Type<NullableDatum> {
  static NullableDatum write(NullableDatum value) { return value; }
};

template <>
struct Type<bool> {
  static constexpr Oid kOid = BOOLOID;
  static bool read(Datum datum) { return DatumGetBool(datum); }
  static NullableDatum write(bool value) { return {BoolGetDatum(value), false}; }
};

template <>
struct Type<std::int32_t> {
  static constexpr Oid kOid = INT4OID;
  static std::int32_t read(Datum datum) { return DatumGetInt32(datum); }
  static NullableDatum write(std::int32_t value) { return {Int32GetDatum(value), false}; }
};

template <>
struct Type<std::int64_t> {
  static constexpr Oid kOid = INT8OID;
  static std::int64_t read(Datum datum) { return DatumGetInt64(datum); }
  static NullableDatum write(std::int64_t value) { return {Int64GetDatum(value), false}; }
};

template <>
struct Type<double> {
  static constexpr Oid kOid = FLOAT8OID;
  static double read(Datum datum) { return DatumGetFloat8(datum); }
  // With an older glibc, isnan returns an int.
  static NullableDatum write(double value) { return {Float8GetDatum(value), bool(std::isnan(value))}; }
};

template <>
struct Type<std::string> {
  static constexpr Oid kOid = TEXTOID;
  static std::string read(Datum datum);
  static NullableDatum write(std::string_view value);
};

template <>
struct Type<std::string_view> : Type<std::string> {};

struct Bytes : std::string {};

template <>
struct Type<Bytes> : Type<std::string> {
  static constexpr Oid kOid = BYTEAOID;
};

template <typename T>
struct Type<std::optional<T>> {
  static constexpr Oid kOid = Type<T>::kOid;
  static constexpr bool kNullable = true;
  static std::optional<T> read(Datum datum) { return Type<T>::read(datum); }
  static NullableDatum write(const std::optional<T>& value) { return value ? to_datum(*value) : kNull; }
};

// The elements of an array of at most one dimension.
std::vector<NullableDatum> array_elements(Datum array);
Datum make_array(std::span<const NullableDatum> elements, Oid element_type);

template <typename T>
struct Type<std::vector<T>> {
  static constexpr Oid kOid = Type<T>::kOid == BOOLOID     ? BOOLARRAYOID
                              : Type<T>::kOid == INT4OID   ? INT4ARRAYOID
                              : Type<T>::kOid == INT8OID   ? INT8ARRAYOID
                              : Type<T>::kOid == FLOAT8OID ? FLOAT8ARRAYOID
                                                           : TEXTARRAYOID;

  static std::vector<T> read(Datum datum) {
    std::vector<T> values;
    for (const NullableDatum element : array_elements(datum)) values.push_back(from_datum<T>(element));
    return values;
  }

  static NullableDatum write(const std::vector<T>& values) {
    std::vector<NullableDatum> elements;
    elements.reserve(values.size());
    for (const T& value : values) elements.push_back(to_datum(value));
    return {make_array(elements, Type<T>::kOid), false};
  }
};

// A double precision array without NULLs, read in place.
template <>
struct Type<std::span<const double>> {
  static std::span<const double> read(Datum datum);
};

// The detoasted form of a variable-length datum. It may have a short header.
varlena* unpack(Datum datum);

}  // namespace forensics::pg
