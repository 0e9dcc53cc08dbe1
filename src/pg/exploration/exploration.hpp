// What the descriptive analyses of a registered exam have in common. None of them stores anything.
#pragma once

#include "core/exploration/case_matrix.hpp"
#include "core/exploration/exam_zrts.hpp"

#include "pg/bridge/settings.hpp"
#include "pg/workflow/registry.hpp"

namespace forensics::pg {

inline constexpr std::array<std::string_view, 3> kTransforms{"log", "sqrt", "inverse"};

enum class Measure : std::uint8_t { kZrt, kLogTime, kScore };
Measure read_measure(const Call& call, int index);
Comparison read_comparison(const Call& call, int index);

// The exam that a function's first argument names, with the zrt_method that is its last.
class Exploration {
 public:
  explicit Exploration(const Call& call);

  ExamZrts zrts() const { return {exam, method, abilities_}; }

  // By response.
  std::vector<float> values(Measure measure) const;

  // Sittings by items. Throws if that is empty.
  CaseMatrix cases(Measure measure, bool complete_cases) const;

  ZrtMethod method;
  Exam exam;

 private:
  std::vector<double> abilities_;
};

}  // namespace forensics::pg
