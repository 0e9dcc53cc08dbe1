// Toton & Maynes's zRTs for every response of an exam: the four of their Table 3, and the refinements that
// their discussion proposes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/data/exam.hpp"
#include "core/exploration/shrinkage.hpp"

namespace forensics {

enum class Transform : std::uint8_t { kLog, kSqrt, kInverse };

// Rising with the time, so the inverse is -1 / t.
inline double transformed(double log_time, Transform transform) {
  if (transform == Transform::kLog) return log_time;
  return transform == Transform::kSqrt ? std::exp(log_time / 2) : -std::exp(-log_time);
}

enum class Comparison : std::uint8_t { kReference, kAll, kBest };  // kBest: the reference, if there is one

// The sittings compared with. Throws if the exam has no times, or lacks a reference that was asked for.
Mask comparison_group(const Exam& exam, Comparison comparison);

struct ZrtMethod {
  bool conditioned = true;
  Comparison comparison = Comparison::kBest;
  Transform transform = Transform::kLog;
  bool robust = false;          // the median and MAD in place of the mean and SD
  bool trimmed = false;         // leaves rapid guesses and outliers out of the comparison group
  double rapid_below = 0.1;     // times the item's median time (Wise & Ma's normative threshold)
  double outlier_beyond = 3.5;  // robust SDs from the item's median (Iglewicz & Hoaglin's rule)
  int ability_bands = 1;        // of equal size in the comparison group
  bool shrunken = false;
};

// A response's score: its points, where there is partial credit. NaN if unanswered.
float score_of(const Responses& responses, std::size_t response);

class ExamZrts {
 public:
  // `abilities` is by sitting, and is read only with several ability bands.
  ExamZrts(const Exam& exam, const ZrtMethod& method, std::span<const double> abilities = {});

  // By response; NaN without a time, or where its cell has no spread.
  std::vector<float> values() const;

  // Of a response that has a time.
  const ReferenceCell& cell(std::size_t sitting, std::size_t response) const;

 private:
  std::size_t cell_number(std::size_t sitting, std::size_t response) const;
  std::vector<std::vector<double>> gather(const Mask& group) const;

  const Responses& responses_;
  ZrtMethod method_;
  std::vector<float> levels_;  // the scores that occur, where there is partial credit
  std::size_t level_count_ = 1;
  std::vector<std::uint8_t> band_;    // by sitting
  std::vector<ReferenceCell> cells_;  // by item, then score, then band
};

struct ExtremeCounts {
  std::int64_t values = 0;
  std::int64_t extreme = 0;
  std::int64_t fast = 0;
};

ExtremeCounts count_extremes(std::span<const float> zrts, double threshold);

}  // namespace forensics
