// The truth behind a simulated exam: its items and its sittings, before anyone has answered.
#pragma once

#include <cstdint>
#include <vector>

#include "core/calibration/item_parameters.hpp"
#include "core/simulation/design.hpp"

namespace forensics {

inline constexpr int kNoLeak = -1;

struct TrueItem {
  ItemParameters parameters;
  int leak = kNoLeak;
  std::uint8_t key = 0;
  std::uint8_t leaked_answer = 0;

  std::vector<double> option_appeal;  // each option's share of the wrong answers
  std::vector<double> time_loadings;
  double unique_time_sd = 1;  // of the standardised residual, beside the factors
  double wrong_answer_delay = 0;
};

struct TrueSitting {
  std::uint32_t examinee = 0;
  int attempt = 1;
  double day = 0;
  std::uint32_t centre = 0;
  std::uint32_t school = 0;
  bool is_reference = false;

  double ability = 0;
  double speed = 0;
  int leak = kNoLeak;
  bool rapid_guesser = false;
  bool end_guesser = false;
  bool end_hurrier = false;
  bool extra_time = false;
};

// Each part of a simulation has its own random numbers, so that a leak changes nobody but its users.
enum class Stream : std::uint8_t { kItems, kExaminees, kLeakedItems, kUsers, kResponses, kSchools };
std::uint64_t stream_seed(std::uint64_t seed, Stream stream, std::uint64_t index = 0);

std::vector<TrueItem> draw_items(const ExamDesign& design);
// Examinees are numbered in the order of their first sittings, and a retake follows its first attempt.
std::vector<TrueSitting> draw_sittings(const ExamDesign& design);

}  // namespace forensics
