// Guttman errors, U3 and Ht as a window function over one row of scores a person.
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/persons/group_fit.hpp"

#include "pg/bridge/function.hpp"
#include "pg/bridge/scopes.hpp"

extern "C" {
#include <windowapi.h>
}

namespace forensics::pg {
namespace {

Responses read_partition(WindowObject window, int rows) {
  Responses responses;
  for (int row = 0; row < rows; ++row) {
    poll_interrupt();
    NullableDatum array;
    call([&] {
      array.value = WinGetFuncArgInPartition(window, 0, row, WINDOW_SEEK_HEAD, false, &array.isnull, nullptr);
    });
    if (!array.isnull) {
      const ScratchMemory memory;
      const auto scores = from_datum<std::vector<std::optional<bool>>>(array);
      if (responses.item_count == 0) responses.item_count = scores.size();
      if (!scores.empty() && scores.size() != responses.item_count) {
        throw Error(ErrorKind::kInvalidArgument, "arrays must have the same length",
                    concat("One has ", responses.item_count, " elements and another ", scores.size(), "."),
                    "Give every item its own position, with NULL where it was not answered.");
      }
      for (std::uint32_t item = 0; item < scores.size(); ++item) {
        const std::optional<bool> correct = scores[item];
        if (!correct) continue;
        responses.item.push_back(item);
        responses.score.push_back(static_cast<std::int8_t>(*correct));
      }
    }
    if (responses.size() > PG_INT32_MAX)
      throw Error(ErrorKind::kLimitExceeded, "too many scores in one partition");
    responses.start.push_back(static_cast<std::uint32_t>(responses.size()));
  }
  return responses;
}

}  // namespace

// The whole partition is computed at its first row, and kept in the partition's memory.
SQL_FUNCTION(group_fit) {
  auto* window = reinterpret_cast<WindowObject>(call.info->context);
  const int64 rows = pg::call([window] { return WinGetPartitionRowCount(window); });
  if (!AllocSizeIsValid(rows * sizeof(GroupFit)))
    throw Error(ErrorKind::kLimitExceeded, "too many rows in one partition");
  auto* fits = static_cast<GroupFit*>(
      pg::call([&] { return WinGetPartitionLocalMemory(window, rows * sizeof(GroupFit)); }));
  const int64 row = WinGetCurrentPosition(window);
  if (row == 0) std::ranges::copy(group_fit(read_partition(window, static_cast<int>(rows))), fits);
  const auto [guttman, normed_guttman, u3, ht] = fits[row];
  return call.record(guttman, normed_guttman, u3, ht);
}

}  // namespace forensics::pg
