#include <algorithm>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/timestamp.hpp"
#include "pg/source/cell_readers.hpp"

extern "C" {
#include <utils/datetime.h>
#include <utils/lsyscache.h>
}

namespace forensics::pg {
namespace {

// Enough for every time in milliseconds up to four minutes, in about 15 MB.
constexpr std::size_t kMostRemembered = 250'000;

double unix_seconds(Datum moment) {
  return TIMESTAMP_NOT_FINITE(DatumGetTimestampTz(moment)) ? NAN : unix_seconds_of(moment);
}

double seconds(Datum datum) {
  const Interval* span = DatumGetIntervalP(datum);
  return static_cast<double>(span->time) / USECS_PER_SEC +
         (span->day + span->month * double{DAYS_PER_MONTH}) * SECS_PER_DAY;
}

// PostgreSQL would also take "1 200" or "12-5" for an interval.
bool looks_like_duration(std::string_view text) {
  const auto has_any = [text](const char* letters) {
    return text.find_first_of(letters) != std::string_view::npos;
  };
  return has_any("0123456789") && has_any(":PHhMmSs");
}

// Runs a type's input function. Its errors gain a line that says which column was being read.
Datum input(PGFunction function, std::string_view text, int32 modifier, const char* argument) {
  const std::string terminated(trim(text));
  return call([&] {
    ErrorContextCallback context{
        error_context_stack,
        [](void* name) { errcontext("reading the exam's %s column", static_cast<const char*>(name)); },
        const_cast<char*>(argument)};
    error_context_stack = &context;
    const Datum value = DirectFunctionCall3(function, CStringGetDatum(terminated.c_str()),
                                            ObjectIdGetDatum(InvalidOid), Int32GetDatum(modifier));
    error_context_stack = context.previous;
    return value;
  });
}

}  // namespace

CellType::CellType(const Column& column) {
  call([&] {
    bool is_varlena = false;
    get_typlenbyval(column.type, &length_, &by_value_);
    getTypeOutputInfo(column.type, &output_, &is_varlena);
  });
  is_text_ = column.type == TEXTOID || column.type == VARCHAROID || column.type == BPCHAROID;
}

std::string_view CellType::text(Datum datum) const {
  if (is_text_) return bytes(datum);
  return call([&] { return OidOutputFunctionCall(output_, datum); });
}

MeasureReader::MeasureReader(const Column& column, const char* argument, Kind kind, char decimal_mark)
    : type_(column.type),
      argument_(argument),
      kind_(kind),
      decimal_mark_(column.category == TYPCATEGORY_STRING ? decimal_mark : '.'),
      parsed_(
          column, NAN, [this](std::string_view text) { return parse(text); }, kMostRemembered) {}

double MeasureReader::convert(NullableDatum cell) {
  switch (type_) {
    case INTERVALOID:
      saw_duration_ = true;
      return seconds(cell.value);
    case TIMESTAMPTZOID:
      return unix_seconds(cell.value);
    default:
      return parsed_(cell);
  }
}

double MeasureReader::parse(std::string_view text) {
  const std::optional<double> number =
      kind_ == Kind::kDate ? std::nullopt : parse_number(text, decimal_mark_);
  if (number) return *number;
  if (is_blank(text)) return NAN;
  if (kind_ == Kind::kDate || kind_ == Kind::kNumberOrDate) {
    return unix_seconds(input(timestamptz_in, text, -1, argument_));
  }
  if (kind_ == Kind::kDuration && looks_like_duration(text)) {
    saw_duration_ = true;
    // With these fields, 1:30 is a minute and a half.
    constexpr int32 kMinuteToSecond =
        INTERVAL_TYPMOD(INTERVAL_FULL_PRECISION, INTERVAL_MASK(MINUTE) | INTERVAL_MASK(SECOND));
    std::string pointed(text);
    std::ranges::replace(pointed, decimal_mark_, '.');
    return seconds(input(interval_in, pointed, kMinuteToSecond, argument_));
  }
  throw Error(
      ErrorKind::kBadData, concat(argument_, " is not a number"), concat("One value is ", quote(text), "."),
      parse_number(text, ',') ? "If the comma marks decimals, register the exam with decimal_mark => ','."
                              : "Correct the value, or make it null.");
}

}  // namespace forensics::pg
