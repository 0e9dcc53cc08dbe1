#include <stdexcept>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

#include "pg/bridge/function.hpp"

namespace forensics::pg {
namespace {

// A row in the two arrays that the backend wants.
struct SplitRow {
  SplitRow(std::span<const NullableDatum> columns, TupleDesc shape) {
    if (static_cast<int>(columns.size()) != shape->natts || columns.size() > kMostColumns) {
      throw std::logic_error("A result does not have the columns that its SQL declaration names.");
    }
    for (std::size_t k = 0; k < columns.size(); ++k) {
      values[k] = columns[k].value;
      nulls[k] = columns[k].isnull;
    }
  }

  static constexpr std::size_t kMostColumns = 64;
  std::array<Datum, kMostColumns> values;
  std::array<bool, kMostColumns> nulls;
};

}  // namespace

void Call::reject_null_argument(std::string_view name) {
  throw Error(ErrorKind::kInvalidArgument, concat(name, " must not be null"));
}

Datum Call::make_record(std::span<const NullableDatum> columns) const {
  TupleDesc shape = call([this] {
    TupleDesc found = nullptr;
    if (get_call_result_type(info, nullptr, &found) != TYPEFUNC_COMPOSITE)
      elog(ERROR, "result must be a row");
    return BlessTupleDesc(found);
  });
  SplitRow row(columns, shape);
  return call([&] { return HeapTupleGetDatum(heap_form_tuple(shape, row.values.data(), row.nulls.data())); });
}

ResultSet::ResultSet(const Call& function)
    : set_(reinterpret_cast<ReturnSetInfo*>(function.info->resultinfo)) {
  row_memory_ = call([&] {
    InitMaterializedSRF(function.info, MAT_SRF_USE_EXPECTED_DESC);
    return AllocSetContextCreate(CurrentMemoryContext, "exam_forensics row", ALLOCSET_SMALL_SIZES);
  });
}

void ResultSet::store(std::span<const NullableDatum> columns) {
  poll_interrupt();
  SplitRow row(columns, set_->setDesc);
  call([&] { tuplestore_putvalues(set_->setResult, set_->setDesc, row.values.data(), row.nulls.data()); });
}

}  // namespace forensics::pg
