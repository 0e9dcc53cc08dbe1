// The limit is held against what the kernel counts, so it covers the C++ heap, Eigen and palloc alike.
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include "core/common/error.hpp"

#include "pg/bridge/memory_limit.hpp"
#include "pg/bridge/postgres.hpp"

extern "C" {
#include <access/xact.h>
#include <utils/guc.h>
}

namespace forensics::pg {
namespace {

constexpr std::int64_t kMegabyte = 1 << 20;

int limit_in_megabytes = 0;

// Resident and private: shared buffers and mapped files are left out.
std::int64_t resident_bytes() {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::int64_t shared = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident >> shared;
  return (resident - shared) * sysconf(_SC_PAGESIZE);
}

[[noreturn]] void refuse(const std::string& need) {
  throw Error(ErrorKind::kLimitExceeded, "exam_forensics.memory_limit is exceeded",
              concat(need, ", and the limit is ", limit_in_megabytes, " MB."),
              "Register a view of part of the table, or have a superuser raise the limit.");
}

}  // namespace

void define_memory_limit() {
  limit_in_megabytes = static_cast<int>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / kMegabyte / 2);
  DefineCustomIntVariable("exam_forensics.memory_limit",
                          "Sets the most memory that a statement may take while exam_forensics works.",
                          "The default is half of the machine's memory.", &limit_in_megabytes,
                          limit_in_megabytes, 1, INT_MAX, PGC_SUSET, GUC_UNIT_MB, nullptr, nullptr, nullptr);
  MarkGUCPrefixReserved("exam_forensics");
}

void watch_memory() {
  static long last_tick = 0;
  static TimestampTz statement = 0;
  static std::int64_t least = 0;  // in this statement

  // This clock moves every few milliseconds, and is read without a system call.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  if (now.tv_nsec == last_tick) return;
  last_tick = now.tv_nsec;

  const std::int64_t resident = resident_bytes();
  least = statement == GetCurrentStatementStartTimestamp() ? std::min(least, resident) : resident;
  statement = GetCurrentStatementStartTimestamp();
  const std::int64_t taken = (resident - least) / kMegabyte;
  if (taken > limit_in_megabytes) refuse(concat("The statement has taken ", taken, " MB"));
}

void check_room_for_responses(std::size_t count) {
  constexpr std::size_t kBytesForResponse = 40;
  if (count * kBytesForResponse / kMegabyte <= static_cast<std::size_t>(limit_in_megabytes)) return;
  refuse(concat("The exam has at least ", count, " responses of about ", kBytesForResponse, " bytes"));
}

}  // namespace forensics::pg
