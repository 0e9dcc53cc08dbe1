#include "pg/bridge/query.hpp"

extern "C" {
#include <executor/spi.h>
#include <nodes/params.h>
#include <tcop/dest.h>
}

namespace forensics::pg {
namespace {

struct Receiver {
  DestReceiver base;
  const RowHandler* on_row;
  MemoryContext row_memory;  // for whatever the handler detoasts
};

bool receive(TupleTableSlot* slot, DestReceiver* self) {
  const auto* receiver = reinterpret_cast<Receiver*>(self);
  slot_getallattrs(slot);
  MemoryContext outer = MemoryContextSwitchTo(receiver->row_memory);
  guard([&] { (*receiver->on_row)(Row(slot)); });
  MemoryContextSwitchTo(outer);
  if (!receiver->row_memory->isReset) MemoryContextReset(receiver->row_memory);
  return true;
}

ParamListInfo bind(const std::vector<Parameter>& parameters) {
  ParamListInfo list = makeParamList(static_cast<int>(parameters.size()));
  ParamExternData* next = list->params;
  for (const Parameter& parameter : parameters) {
    *next++ = {parameter.datum.value, parameter.datum.isnull, PARAM_FLAG_CONST, parameter.type};
  }
  return list;
}

}  // namespace

void query(const std::string& sql, const std::vector<Parameter>& parameters, const RowHandler& on_row) {
  call([&] {
    SPI_connect();
    // DestTuplestore is the one kind of receiver that SPI expects nothing of.
    Receiver receiver{
        {receive, [](DestReceiver*, int, TupleDesc) {}, [](DestReceiver*) {}, [](DestReceiver*) {},
         DestTuplestore},
        &on_row,
        AllocSetContextCreate(CurrentMemoryContext, "exam_forensics row", ALLOCSET_SMALL_SIZES)};
    SPIExecuteOptions options{};
    options.params = bind(parameters);
    options.dest = on_row ? &receiver.base : None_Receiver;
    const int outcome = SPI_execute_extended(sql.c_str(), &options);
    if (outcome < 0) elog(ERROR, "query failed: %s", SPI_result_code_string(outcome));
    SPI_finish();
  });
}

std::string quote_name(const std::string& name) {
  return call([&] { return quote_identifier(name.c_str()); });
}

}  // namespace forensics::pg
