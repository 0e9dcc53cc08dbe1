#include <algorithm>
#include <cstring>

#include "core/common/error.hpp"

#include "pg/statistics/summary.hpp"

extern "C" {
#include <lib/stringinfo.h>
}

namespace forensics::pg {
namespace {

// 800 MB, within the 1 GB of a datum.
constexpr std::size_t kLargestBody = 100'000'000;

Datum decode(SummaryKind kind, std::string_view encoded, Encoding encoding) {
  const std::vector<double> numbers = decode_summary(kind, encoded, encoding);
  const std::size_t head_size = summary_head_size(kind);
  return Summary::create(kind, std::span(numbers).first(head_size), std::span(numbers).subspan(head_size))
      .datum();
}

Datum from_text(const Call& call, SummaryKind kind) {
  return decode(kind, DatumGetCString(call.info->args[0].value), Encoding::kText);
}

Datum from_message(const Call& call, SummaryKind kind) {
  auto* message = reinterpret_cast<StringInfo>(DatumGetPointer(call.info->args[0].value));
  const std::string_view bytes(message->data + message->cursor, message->data + message->len);
  message->cursor = message->len;
  return decode(kind, bytes, Encoding::kBinary);
}

std::string encode(const Call& call, Encoding encoding) {
  const Summary& summary = Summary::argument(call, 0);
  std::vector<double> numbers(summary.head().begin(), summary.head().end());
  numbers.insert(numbers.end(), summary.body().begin(), summary.body().end());
  return encode_summary(summary.kind(), numbers, encoding);
}

}  // namespace

Summary& Summary::create(SummaryKind kind, std::span<const double> head, std::span<const double> body,
                         std::size_t room) {
  if (body.size() + room > kLargestBody) {
    throw Error(ErrorKind::kLimitExceeded, concat("too many rows for one ", summary_name(kind)),
                concat("The limit is ", kLargestBody, "."), "Test the rows in smaller groups.");
  }
  const std::size_t bytes = sizeof(Summary) + sizeof(double) * (head.size() + body.size() + room);
  Summary& summary = *static_cast<Summary*>(call([bytes] { return palloc0(bytes); }));
  SET_VARSIZE(&summary, bytes);
  summary.version_ = kSummaryVersion;
  summary.kind_ = kind;
  summary.head_size_ = head.size();
  summary.size_ = body.size();
  std::ranges::copy(body, std::ranges::copy(head, summary.numbers()).out);
  return summary;
}

Summary& Summary::read(const Call& function, int index) {
  auto* value = reinterpret_cast<varlena*>(DatumGetPointer(function.info->args[index].value));
  if (VARATT_IS_EXTENDED(value)) value = call([value] { return pg_detoast_datum(value); });
  Summary& summary = *reinterpret_cast<Summary*>(value);
  if (VARSIZE(value) < sizeof(Summary) || summary.version_ != kSummaryVersion ||
      VARSIZE(value) < sizeof(Summary) + sizeof(double) * (std::size_t{summary.head_size_} + summary.gap_ +
                                                           summary.size_)) {
    throw Error(ErrorKind::kBadData, "a stored summary is damaged or of another version", {},
                "Compute the summary again from its rows.");
  }
  return summary;
}

Summary* Summary::state(const Call& call) {
  if (AggCheckCallContext(call.info, nullptr) == 0) {
    throw Error(ErrorKind::kInvalidArgument, "only an aggregate can call this function", {},
                "Use forensics.rollup to merge summaries.");
  }
  return call.is_null(0) ? nullptr : &read(call, 0);
}

Summary& Summary::insert(std::size_t at, std::span<const double> added) {
  Summary* grown = this;
  const std::size_t capacity = (VARSIZE(this) - sizeof(Summary)) / sizeof(double) - head_size_;
  if (gap_ + size_ + added.size() > capacity) {
    const std::size_t doubling = std::min<std::size_t>(size_, kLargestBody - size_);
    grown = &create(kind_, head(), body(), std::max(added.size(), doubling));
    grown->dropped_ = dropped_;
  }
  double* const place = grown->body().data() + at;
  std::memmove(place + added.size(), place, (size_ - at) * sizeof(double));
  std::ranges::copy(added, place);
  grown->size_ += added.size();
  return *grown;
}

void Summary::drop_first() {
  if (size_ == 0) throw std::logic_error("A window gave up a row that it never held.");
  ++gap_;
  ++dropped_;
  --size_;
}

SQL_FUNCTION(trial_summary_in) { return from_text(call, SummaryKind::kTrials); }
SQL_FUNCTION(item_summary_in) { return from_text(call, SummaryKind::kItem); }
SQL_FUNCTION(rt_summary_in) { return from_text(call, SummaryKind::kTimes); }
SQL_FUNCTION(trial_summary_recv) { return from_message(call, SummaryKind::kTrials); }
SQL_FUNCTION(item_summary_recv) { return from_message(call, SummaryKind::kItem); }
SQL_FUNCTION(rt_summary_recv) { return from_message(call, SummaryKind::kTimes); }

SQL_FUNCTION(summary_out) {
  const std::string text = encode(call, Encoding::kText);
  return CStringGetDatum(pg::call([&] { return pstrdup(text.c_str()); }));
}

// A bytea is laid out as a text is.
SQL_FUNCTION(summary_send) { return call.result(encode(call, Encoding::kBinary)); }

// A copy without the spare room, or NULL if no row was usable.
SQL_FUNCTION(summary_final) {
  const Summary& summary = Summary::argument(call, 0);
  if (summary.body().empty()) return call.result(kNull);
  return Summary::create(summary.kind(), summary.head(), summary.body()).datum();
}

}  // namespace forensics::pg
