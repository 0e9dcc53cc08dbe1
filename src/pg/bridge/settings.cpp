#include "pg/bridge/settings.hpp"

extern "C" {
#include <access/htup_details.h>
#include <executor/executor.h>
}

namespace forensics::pg {

Settings::Settings(const Call& function)
    : values_(function.info->args, function.info->args + function.argument_count()) {}

Settings::Settings(std::string_view name, NullableDatum row) {
  if (row.isnull) Call::reject_null_argument(name);
  HeapTupleHeader tuple = call([&] { return DatumGetHeapTupleHeader(row.value); });
  values_.resize(HeapTupleHeaderGetNatts(tuple));
  AttrNumber number = 0;
  for (NullableDatum& field : values_) {
    field.value = call([&] { return GetAttributeByNum(tuple, ++number, &field.isnull); });
  }
}

NullableDatum Settings::take(std::string_view name) {
  const NullableDatum value = values_.at(next_++);
  if (value.isnull) Call::reject_null_argument(name);
  return value;
}

}  // namespace forensics::pg
