#include "core/common/error.hpp"

#include "pg/bridge/datum.hpp"

extern "C" {
#include <utils/lsyscache.h>
}

namespace forensics::pg {
namespace {

struct Storage {
  int16 length = 0;
  bool by_value = false;
  char alignment = 0;
};

Storage storage_of(Oid type) {
  Storage storage;
  call([&] { get_typlenbyvalalign(type, &storage.length, &storage.by_value, &storage.alignment); });
  return storage;
}

ArrayType* flat_array(Datum array) {
  ArrayType* values = call([array] { return DatumGetArrayTypeP(array); });
  if (ARR_NDIM(values) > 1) {
    throw Error(ErrorKind::kInvalidArgument, "array must have one dimension",
                concat("It has ", ARR_NDIM(values), "."));
  }
  return values;
}

}  // namespace

void reject_null() { throw Error(ErrorKind::kInvalidArgument, "a required value is null"); }

varlena* unpack(Datum datum) {
  auto* value = reinterpret_cast<varlena*>(DatumGetPointer(datum));
  if (!VARATT_IS_COMPRESSED(value) && !VARATT_IS_EXTERNAL(value)) return value;
  return call([value] { return pg_detoast_datum_packed(value); });
}

std::string Type<std::string>::read(Datum datum) {
  const varlena* value = unpack(datum);
  return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

NullableDatum Type<std::string>::write(std::string_view value) {
  const auto length = static_cast<int>(value.size());
  return {call([&] { return PointerGetDatum(cstring_to_text_with_len(value.data(), length)); }), false};
}

std::vector<NullableDatum> array_elements(Datum array) {
  ArrayType* values = flat_array(array);
  const Storage storage = storage_of(ARR_ELEMTYPE(values));
  Datum* datums = nullptr;
  bool* nulls = nullptr;
  int count = 0;
  call([&] {
    deconstruct_array(values, ARR_ELEMTYPE(values), storage.length, storage.by_value, storage.alignment,
                      &datums, &nulls, &count);
  });
  std::vector<NullableDatum> elements(count);
  for (int k = 0; k < count; ++k) elements[k] = {datums[k], nulls[k]};
  return elements;
}

std::span<const double> Type<std::span<const double>>::read(Datum datum) {
  ArrayType* values = flat_array(datum);
  if (array_contains_nulls(values)) {
    throw Error(ErrorKind::kInvalidArgument, "array must not contain nulls", {},
                "array_remove(array, NULL) leaves them out.");
  }
  const std::size_t count = ARR_NDIM(values) == 0 ? 0 : ARR_DIMS(values)[0];
  return {reinterpret_cast<const double*>(ARR_DATA_PTR(values)), count};
}

Datum make_array(std::span<const NullableDatum> elements, Oid element_type) {
  return call([&] {
    ArrayBuildState* array = initArrayResult(element_type, CurrentMemoryContext, true);
    for (const NullableDatum element : elements) {
      accumArrayResult(array, element.value, element.isnull, element_type, CurrentMemoryContext);
    }
    return makeArrayResult(array, CurrentMemoryContext);
  });
}

}  // namespace forensics::pg
