// The pair statistics as plain SQL functions.
#include "core/similarity/pair_statistics.hpp"
#include "core/common/checks.hpp"
#include "core/common/error.hpp"

#include "pg/bridge/function.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

Datum similarity_result(const Call& call, const Agreement& agreement) {
  check_agreement(agreement);
  const double log_p = gbt_log_p(agreement);
  return call.record(static_cast<std::int32_t>(agreement.item_count()),
                     static_cast<std::int32_t>(agreement.matches()), agreement.expected_matches(),
                     omega(agreement), p_value_of(log_p), log_p, m4_p_value(agreement));
}

std::size_t count_argument(const Call& call, int index, std::string_view name) {
  const auto count = call.argument<std::int64_t>(index);
  if (count < 0) reject_argument(name, "at least 0", count);
  return count;
}

}  // namespace

SQL_FUNCTION(answer_similarity) {
  return similarity_result(
      call, {count_argument(call, 0, "same_correct"), count_argument(call, 1, "same_incorrect"),
             call.argument<std::vector<double>>(2), call.argument<std::vector<double>>(3)});
}

SQL_FUNCTION(score_similarity) {
  const auto first = call.argument<std::vector<std::optional<bool>>>(0);
  const auto second = call.argument<std::vector<std::optional<bool>>>(1);
  const auto first_p = call.argument<std::vector<std::optional<double>>>(2);
  const auto second_p = call.argument<std::vector<std::optional<double>>>(3);
  if (second.size() != first.size() || first_p.size() != first.size() || second_p.size() != first.size()) {
    throw Error(ErrorKind::kInvalidArgument, "the arrays differ in length",
                concat("They have ", first.size(), ", ", second.size(), ", ", first_p.size(), " and ",
                       second_p.size(), " elements."),
                "Give each an element for every item, NULL where there is no answer.");
  }
  Agreement agreement;
  for (std::size_t item = 0; item < first.size(); ++item) {
    const auto& [a, b, p, q] = std::tie(first[item], second[item], first_p[item], second_p[item]);
    if (!a || !b || !p || !q) continue;
    check_probability("first_p", *p);
    check_probability("second_p", *q);
    agreement.p_same_right.push_back(*p * *q);
    agreement.p_same_wrong.push_back((1 - *p) * (1 - *q));
    if (*a == *b) ++(*a ? agreement.same_right : agreement.same_wrong);
  }
  return similarity_result(call, agreement);
}

}  // namespace forensics::pg
