// Toton & Maynes's conditional zRT, as a window function and against a stored reference.
#include "core/statistics/conditional_zrt.hpp"

#include <cstring>
#include <stdexcept>

#include "core/common/error.hpp"

#include "pg/statistics/summary.hpp"

extern "C" {
#include <executor/executor.h>
#include <windowapi.h>
}

namespace forensics::pg {
namespace {

std::span<const ScoreCell> cells_of(const Summary& reference) {
  return records_of<const ScoreCell>(reference.body());
}

Summary& empty_reference() { return Summary::create(SummaryKind::kTimes, {}); }

// Returns the reference at its new address, if it had to move.
Summary& merge_cell(Summary& reference, const ScoreCell& added) {
  const auto cells = records_of<ScoreCell>(reference.body());
  const std::size_t at = cell_position(cells, added.score);
  if (at < cells.size() && cells[at].score == added.score) {
    cells[at].log_times.merge(added.log_times);
    return reference;
  }
  if (cells.size() == kMostScoreCells) {
    throw Error(ErrorKind::kLimitExceeded, "too many different scores in one reference",
                concat("The limit is ", kMostScoreCells, "."), "The time comes first, then the item score.");
  }
  return reference.insert(at * numbers_of(added).size(), numbers_of(added));
}

double number_or_nan(NullableDatum datum) { return datum.isnull ? kNaN : DatumGetFloat8(datum.value); }

Summary& add_response(Summary& reference, NullableDatum seconds, NullableDatum score) {
  const ScoreCell cell{number_or_nan(score), {1, usable_log_time(number_or_nan(seconds)), 0}};
  return std::isfinite(cell.score) && !std::isnan(cell.log_times.mean) ? merge_cell(reference, cell)
                                                                       : reference;
}

// The arguments of the window function.
enum Argument { kSeconds, kScore, kIsReference };

// The window API fetches a row again for each argument, backwards if it is on disk, which alone would make
// this function slower than plain SQL. The other arguments are instead evaluated on the row just fetched,
// through the fields that lead the executor's private WindowObjectData.
struct WindowObjectStart {
  NodeTag type;
  WindowAggState* node;
  List* arguments;
};

// The layout holds from 15 to 18. A later server that changed it gets an error rather than wrong values.
void check_window_layout(WindowObject window) {
  const auto* start = reinterpret_cast<const WindowObjectStart*>(window);
  if (!IsA(start->node, WindowAggState) || !IsA(start->arguments, List)) {
    throw std::logic_error("this PostgreSQL version's window objects are not supported");
  }
}

NullableDatum argument_of_fetched_row(WindowObject window, Argument argument) {
  const auto* start = reinterpret_cast<const WindowObjectStart*>(window);
  NullableDatum datum;
  datum.value = ExecEvalExpr(static_cast<ExprState*>(list_nth(start->arguments, argument)),
                             start->node->ss.ps.ps_ExprContext, &datum.isnull);
  return datum;
}

const Summary& read_reference(WindowObject window) {
  check_window_layout(window);
  const int64 rows = call([window] { return WinGetPartitionRowCount(window); });
  if (rows > PG_INT32_MAX) throw Error(ErrorKind::kLimitExceeded, "too many rows in one partition");
  Summary* reference = &empty_reference();
  for (int row = 0; row < rows;) {
    NullableDatum seconds = kNull;
    NullableDatum score = kNull;
    // Goes on to the next reference row. Each fetch checks for interrupts.
    call([&] {
      while (row < rows) {
        bool is_null = false;
        const Datum is_reference =
            WinGetFuncArgInPartition(window, kIsReference, row++, WINDOW_SEEK_HEAD, false, &is_null, nullptr);
        if (is_null || !DatumGetBool(is_reference)) continue;
        seconds = argument_of_fetched_row(window, kSeconds);
        score = argument_of_fetched_row(window, kScore);
        return;
      }
    });
    reference = &add_response(*reference, seconds, score);
  }
  return *reference;
}

// The current partition's reference. It is read at the first row, and kept in the partition's memory.
const Summary& partition_reference(WindowObject window, FmgrInfo* function) {
  if (WinGetCurrentPosition(window) == 0) {
    const Summary& reference = read_reference(window);
    const std::size_t bytes = VARSIZE(&reference);
    function->fn_extra = call([&] { return WinGetPartitionLocalMemory(window, bytes); });
    std::memcpy(function->fn_extra, &reference, bytes);
  }
  return *static_cast<const Summary*>(function->fn_extra);
}

}  // namespace

SQL_FUNCTION(conditional_zrt_window) {
  auto* window = reinterpret_cast<WindowObject>(call.info->context);
  const Summary& reference = partition_reference(window, call.info->flinfo);
  NullableDatum seconds;
  NullableDatum score;
  pg::call([&] {
    seconds.value = WinGetFuncArgCurrent(window, kSeconds, &seconds.isnull);
    score.value = WinGetFuncArgCurrent(window, kScore, &score.isnull);
  });
  return call.result(conditional_zrt(number_or_nan(seconds), number_or_nan(score), cells_of(reference)));
}

SQL_FUNCTION(conditional_zrt) {
  return call.result(conditional_zrt(call.argument<double>(0), call.argument<double>(1),
                                     cells_of(Summary::argument(call, 2))));
}

SQL_FUNCTION(rt_summary_add) {
  Summary* state = Summary::state(call);
  return add_response(state == nullptr ? empty_reference() : *state, call.info->args[1], call.info->args[2])
      .datum();
}

SQL_FUNCTION(rt_summary_combine) {
  return combine_summaries(call, [](Summary& state, const Summary& other) -> Summary& {
    Summary* merged = &state;
    for (const ScoreCell& cell : cells_of(other)) merged = &merge_cell(*merged, cell);
    return *merged;
  });
}

SQL_FUNCTION(rt_reference_cells) {
  ResultSet rows(call);
  for (const auto& [score, times] : cells_of(Summary::argument(call, 0))) {
    rows.add(score, static_cast<std::int64_t>(times.count), times.mean, times.sd());
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
