#include "core/exploration/case_matrix.hpp"

#include <algorithm>
#include <numeric>

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"
#include "core/exploration/row_kernels.hpp"

namespace forensics {

CaseMatrix::CaseMatrix(const Responses& responses, std::span<const float> values, bool complete_cases) {
  std::vector<std::uint32_t> column_of(responses.item_count);
  for (std::size_t r = 0; r < values.size(); ++r) {
    if (!std::isnan(values[r])) column_of[responses.item[r]] = 1;
  }
  for (std::uint32_t item = 0; item < responses.item_count; ++item) {
    if (column_of[item] == 0) continue;
    column_of[item] = columns();
    column_ids.push_back(item);
  }

  values_ = long_vector<float>(values.size() + kRowPadding);
  const std::size_t fewest = complete_cases ? std::max<std::size_t>(columns(), 1) : 1;
  for (std::size_t sitting = 0; sitting < responses.sitting_count(); ++sitting) {
    poll_interrupt(sitting);
    std::uint32_t end = value_start_.back();
    Run run{0, 0};
    for (std::uint32_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      if (std::isnan(values[r])) continue;
      values_[end++] = values[r];
      const std::uint32_t column = column_of[responses.item[r]];
      if (column != run.column + run.length) {
        if (run.length > 0) runs_.push_back(run);
        run = {column, 0};
      }
      ++run.length;
    }
    if (end - value_start_.back() < fewest) {
      runs_.resize(run_start_.back());
      continue;
    }
    runs_.push_back(run);
    row_ids.push_back(sitting);
    run_start_.push_back(runs_.size());
    value_start_.push_back(end);
  }
}

CaseMatrix CaseMatrix::only_rows(std::span<const std::uint32_t> chosen) const {
  CaseMatrix result;
  result.column_ids = column_ids;
  for (const std::uint32_t r : chosen) {
    poll_interrupt();
    const auto [runs, values] = row(r);
    result.row_ids.push_back(row_ids[r]);
    result.runs_.insert(result.runs_.end(), runs.begin(), runs.end());
    result.values_.insert(result.values_.end(), values.begin(), values.end());
    result.run_start_.push_back(result.runs_.size());
    result.value_start_.push_back(result.values_.size());
  }
  result.values_.resize(result.values_.size() + kRowPadding);
  return result;
}

CaseMatrix CaseMatrix::transposed() const {
  CaseMatrix result;
  result.row_ids = column_ids;
  result.column_ids = row_ids;
  result.run_start_.resize(columns() + 1);
  result.value_start_.resize(columns() + 1);

  // Tells `visit` of each value, and whether it opens a run down its column.
  const auto walk = [this](auto visit) {
    std::vector<std::size_t> next_row(columns(), rows());
    for (std::uint32_t r = 0; r < rows(); ++r) {
      poll_interrupt();
      row(r).for_each([&](std::uint32_t column, float value) {
        visit(r, column, value, next_row[column] != r);
        next_row[column] = r + 1;
      });
    }
  };
  walk([&](std::uint32_t, std::uint32_t column, float, bool opens_run) {
    result.run_start_[column + 1] += opens_run;
    ++result.value_start_[column + 1];
  });
  std::partial_sum(result.run_start_.begin(), result.run_start_.end(), result.run_start_.begin());
  std::partial_sum(result.value_start_.begin(), result.value_start_.end(), result.value_start_.begin());

  result.runs_ = long_vector<Run>(result.run_start_.back());
  result.values_ = long_vector<float>(result.value_start_.back() + kRowPadding);
  auto next_run = result.run_start_;
  auto next_value = result.value_start_;
  walk([&](std::uint32_t r, std::uint32_t column, float value, bool opens_run) {
    if (opens_run) result.runs_[next_run[column]++].column = r;
    ++result.runs_[next_run[column] - 1].length;
    result.values_[next_value[column]++] = value;
  });
  return result;
}

std::vector<double> CaseMatrix::row_means() const {
  const std::vector<double> ones(columns() + kRowPadding, 1);
  std::vector<double> means(rows());
  for (std::size_t r = 0; r < rows(); ++r) means[r] = dot(row(r), ones.data()) / row(r).values.size();
  return means;
}

std::vector<double> CaseMatrix::centre_columns() {
  ColumnSums sums(columns());
  for (std::size_t r = 0; r < rows(); ++r) sums.add(row(r));
  std::vector<double> means;
  for (const auto column : sums.finish()) means.push_back(column.mean);

  float* centred = values_.data();
  for (std::size_t r = 0; r < rows(); ++r) {
    poll_interrupt();
    row(r).for_each([&](std::uint32_t column, float value) { *centred++ = value - means[column]; });
  }
  return means;
}

void ColumnSums::add(const CaseRow& row, double weight) {
  poll_interrupt();
  add_scaled(row, weight, sums_.data());
  for (const Run run : row.runs) {
    count_steps_[run.column] += weight;
    count_steps_[run.column + run.length] -= weight;
  }
}

std::vector<ColumnSums::Column> ColumnSums::finish() const {
  constexpr double kRoundingError = 1e-6;
  std::vector<Column> columns(count_steps_.size() - 1);
  double count = 0;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    count += count_steps_[column];
    if (count > kRoundingError) columns[column] = {count, sums_[column] / count};
  }
  return columns;
}

}  // namespace forensics
