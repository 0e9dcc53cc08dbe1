// The records of other subjects that a monitor stores or sends.
#pragma once

#include "core/data/layout.hpp"
#include "core/data/quality.hpp"
#include "core/detectors/shift_table.hpp"
#include "core/leaks/block.hpp"
#include "core/monitoring/archive.hpp"
#include "core/rings/supplied_keys.hpp"

namespace forensics {

// clang-format off
template <> inline constexpr int kMembers<ItemParameters> = 5;
template <> inline constexpr int kMembers<CalibrationOptions> = 2;
template <> inline constexpr int kMembers<Calibration> = 9;
template <> inline constexpr int kMembers<ItemScoreModel> = 6;
template <> inline constexpr int kMembers<ScoreCurves> = 2;
template <> inline constexpr int kMembers<ItemTimeModel> = 5;
template <> inline constexpr int kMembers<TimeModel> = 2;
template <> inline constexpr int kMembers<HonestModel> = 3;
template <> inline constexpr int kMembers<Effect> = 2;
template <> inline constexpr int kMembers<ListScores> = 2;
template <> inline constexpr int kMembers<SittingOnList> = 10;
template <> inline constexpr int kMembers<QualityFinding> = 6;
template <> inline constexpr int kMembers<ItemRule> = 2;
template <> inline constexpr int kMembers<WrittenEntry> = 3;
// clang-format on

inline auto members_of(ShiftTable& table) { return std::tie(table.strata); }

inline auto members_of(SimilarPair& pair) {
  auto& [a, b, c, d, e, f, g, h, i, j, k, l] = pair;
  return std::tie(a, b, c, d, e, f, g, h, i, j, k, l);
}

inline auto members_of(Layout& layout) {
  auto& [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r] = layout;
  return std::tie(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r);
}

}  // namespace forensics
