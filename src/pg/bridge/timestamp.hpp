// Conversions between timestamptz and the core's Unix seconds.
#pragma once

#include "pg/bridge/datum.hpp"

extern "C" {
#include <utils/timestamp.h>
}

namespace forensics::pg {

inline constexpr double kPostgresEpoch = double{POSTGRES_EPOCH_JDATE - UNIX_EPOCH_JDATE} * SECS_PER_DAY;

inline double unix_seconds_of(Datum timestamp) {
  return kPostgresEpoch + DatumGetTimestampTz(timestamp) / 1e6;
}

// NULL unless it is finite.
inline NullableDatum timestamp_of(double unix_seconds) {
  if (!std::isfinite(unix_seconds)) return kNull;
  return {TimestampTzGetDatum(std::llround((unix_seconds - kPostgresEpoch) * 1e6)), false};
}

}  // namespace forensics::pg
