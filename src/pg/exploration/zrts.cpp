// An exam's zRTs, and the tests of their distributions.
#include "core/common/interrupt.hpp"
#include "core/exploration/item_samples.hpp"
#include "core/exploration/kolmogorov_smirnov.hpp"
#include "core/exploration/shapiro_wilk.hpp"

#include "pg/exploration/exploration.hpp"
#include "pg/workflow/load_exam.hpp"
#include "pg/workflow/table_writer.hpp"

namespace forensics::pg {

SQL_FUNCTION(exam_zrts) {
  const Exploration data(call);
  const Exam& exam = data.exam;
  const Responses& responses = exam.responses;
  const ExamZrts zrts = data.zrts();
  const std::vector<float> values = zrts.values();
  ResultSet rows(call);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      const ReferenceCell cell = responses.timed(r) ? zrts.cell(s, r) : ReferenceCell{};
      const auto count = responses.timed(r) ? std::optional<std::int32_t>(cell.count) : std::nullopt;
      rows.add(exam.examinee_name(s), unless_empty(exam.attempt_name(s)), exam.item_names[responses.item[r]],
               exam.is_reference[s] != 0, double{score_of(responses, r)},
               std::exp(double{responses.log_time[r]}), double{values[r]}, count, cell.centre, cell.spread);
    }
  }
  return ResultSet::done();
}

SQL_FUNCTION(zrt_counts) {
  const auto threshold = call.required<double>(1, "threshold");
  Exploration data(call);
  ResultSet rows(call);
  for (const bool to_reference : {false, true}) {
    if (to_reference && !has_reference(data.exam)) break;
    for (const bool conditioned : {false, true}) {
      data.method.conditioned = conditioned;
      data.method.comparison = to_reference ? Comparison::kReference : Comparison::kAll;
      const ExtremeCounts counts = count_extremes(data.values(Measure::kZrt), threshold);
      rows.add(conditioned, std::string_view(to_reference ? "reference" : "all"), counts.values,
               counts.extreme, counts.fast);
    }
  }
  return ResultSet::done();
}

SQL_FUNCTION(rt_normality) {
  const Comparison comparison = read_comparison(call, 1);
  const Exam exam = load_exam(find_exam(call.required<std::string>(0, "exam"))).exam;
  const auto samples =
      item_samples(exam.responses, exam.responses.log_time, comparison_group(exam, comparison), true);
  ResultSet rows(call);
  for (std::size_t item = 0; item < samples.size(); ++item) {
    const ShapiroWilk test(samples[item].size());
    std::vector<double> values(samples[item].size());
    std::array<double, kTransforms.size()> w{};
    for (std::size_t t = 0; t < w.size(); ++t) {
      poll_interrupt();
      std::ranges::transform(samples[item], values.begin(),
                             [t](float x) { return transformed(x, static_cast<Transform>(t)); });
      w[t] = test.statistic(values);
    }
    for (std::size_t t = 0; t < w.size(); ++t) {
      const bool best = !std::isnan(w[t]) && &w[t] == std::ranges::max_element(w);
      rows.add(exam.item_names[item], kTransforms[t], static_cast<std::int32_t>(values.size()), w[t],
               test.p_value(w[t]), best);
    }
  }
  return ResultSet::done();
}

SQL_FUNCTION(item_ks_tests) {
  const Measure measure = read_measure(call, 1);
  const Exploration data(call);
  const Mask reference = comparison_group(data.exam, Comparison::kReference);
  const std::vector<float> values = data.values(measure);
  const auto monitored = item_samples(data.exam.responses, values, reference, false);
  const auto clean = item_samples(data.exam.responses, values, reference, true);
  ResultSet rows(call);
  for (std::size_t item = 0; item < clean.size(); ++item) {
    const auto [two_sided, lower] = kolmogorov_smirnov(monitored[item], clean[item]);
    rows.add(data.exam.item_names[item], static_cast<std::int32_t>(monitored[item].size()),
             static_cast<std::int32_t>(clean[item].size()), two_sided.statistic, two_sided.p_value,
             lower.statistic, lower.p_value);
  }
  return ResultSet::done();
}

}  // namespace forensics::pg
