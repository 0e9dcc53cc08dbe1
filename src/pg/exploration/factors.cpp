// Correlations and factors of a registered exam.
#include "core/common/checks.hpp"
#include "core/exploration/factor_analysis.hpp"

#include "pg/exploration/exploration.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {
namespace {

// Each function here takes measure, complete_cases and min_pairs, in that order, from argument `first` on.
struct Correlated {
  Correlated(const Call& call, int first, bool of_sittings) : data(call) {
    CaseMatrix cases =
        data.cases(read_measure(call, first), call.required<bool>(first + 1, "complete_cases"));
    if (of_sittings) cases = cases.transposed();
    cases.centre_columns();
    ids = cases.column_ids;
    matrix = pairwise_correlations(cases, call.required<std::int32_t>(first + 2, "min_pairs"));
  }

  // Calls emit(id, other id, pairs, correlation) once for each pair.
  template <typename Emit>
  Datum for_each_pair(Emit emit) const {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      for (std::size_t j = i + 1; j < ids.size(); ++j) {
        const std::size_t at = i * ids.size() + j;
        if (matrix.pairs[at] > 0)
          emit(ids[i], ids[j], static_cast<std::int32_t>(matrix.pairs[at]), matrix.r[at]);
      }
    }
    return ResultSet::done();
  }

  Exploration data;
  std::vector<std::uint32_t> ids;
  Correlations matrix;
};

}  // namespace

SQL_FUNCTION(item_correlations) {
  const Correlated items(call, 1, false);
  const std::vector<std::string>& names = items.data.exam.item_names;
  ResultSet rows(call);
  return items.for_each_pair(
      [&](std::uint32_t i, std::uint32_t j, auto... columns) { rows.add(names[i], names[j], columns...); });
}

SQL_FUNCTION(examinee_correlations) {
  const Correlated sittings(call, 1, true);
  const Exam& exam = sittings.data.exam;
  ResultSet rows(call);
  return sittings.for_each_pair([&](std::uint32_t i, std::uint32_t j, auto... columns) {
    rows.add(exam.examinee_name(i), unless_empty(exam.attempt_name(i)), exam.examinee_name(j),
             unless_empty(exam.attempt_name(j)), columns...);
  });
}

SQL_FUNCTION(item_factors) {
  const auto factors = call.required<std::int32_t>(1, "factors");
  const auto cutoff = call.required<double>(5, "cutoff");
  check_probability("cutoff", cutoff);
  const Correlated items(call, 2, false);
  const FactorSolution solution = factor_analysis(items.matrix, factors);
  if (!solution.converged) warn("the communalities did not converge", "The data may hold fewer factors.");

  ResultSet rows(call);
  for (std::size_t k = 0; k < items.ids.size(); ++k) {
    const std::vector<double>& loadings = solution.loadings[k];
    const auto strongest = std::ranges::max_element(loadings);
    std::optional<std::int32_t> group;
    if (*strongest >= cutoff) group = strongest - loadings.begin() + 1;
    for (std::int32_t factor = 0; factor < factors; ++factor) {
      rows.add(items.data.exam.item_names[items.ids[k]], factor + 1, loadings[factor], group,
               solution.communalities[k], solution.variance_explained[factor],
               solution.factor_correlations[factor]);
    }
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
