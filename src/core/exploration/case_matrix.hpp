// Cases by variables, with gaps. A row is stored as runs of adjacent columns, so that a full matrix is
// read at vector speed and a sparse one costs only its values.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/data/responses.hpp"

namespace forensics {

// Spare elements after any array that a row kernel walks, since it works in whole vectors.
inline constexpr std::size_t kRowPadding = 16;

struct Run {
  std::uint32_t column;
  std::uint32_t length;
};

struct CaseRow {
  std::span<const Run> runs;
  std::span<const float> values;

  template <typename Visit>
  void for_each(Visit visit) const {
    const float* value = values.data();
    for (const Run run : runs) {
      for (std::uint32_t k = 0; k < run.length; ++k) visit(run.column + k, *value++);
    }
  }
};

class CaseMatrix {
 public:
  // Sittings by items, from one value a response, NaN where there is none. Sittings and items with no value
  // are left out, and with `complete_cases` so are sittings with any gap.
  CaseMatrix(const Responses& responses, std::span<const float> values, bool complete_cases = false);

  CaseMatrix transposed() const;

  // These rows, with all the columns.
  CaseMatrix only_rows(std::span<const std::uint32_t> chosen) const;

  std::vector<double> row_means() const;

  // Subtracts each column's mean, and returns the means.
  std::vector<double> centre_columns();

  std::size_t rows() const { return row_ids.size(); }
  std::size_t columns() const { return column_ids.size(); }
  std::size_t value_count() const { return value_start_.back(); }
  CaseRow row(std::size_t r) const {
    return {{runs_.data() + run_start_[r], runs_.data() + run_start_[r + 1]},
            {values_.data() + value_start_[r], values_.data() + value_start_[r + 1]}};
  }

  // The sitting or item behind each row and column.
  std::vector<std::uint32_t> row_ids;
  std::vector<std::uint32_t> column_ids;

 private:
  CaseMatrix() = default;

  std::vector<std::uint32_t> run_start_{0};
  std::vector<std::uint32_t> value_start_{0};
  std::vector<Run> runs_;
  std::vector<float> values_;
};

// By column, over rows that are added with weights.
class ColumnSums {
 public:
  explicit ColumnSums(std::size_t columns) : sums_(columns + kRowPadding), count_steps_(columns + 1) {}

  void add(const CaseRow& row, double weight = 1);

  struct Column {
    double count;
    double mean;  // 0 without a value
  };
  std::vector<Column> finish() const;

 private:
  std::vector<double> sums_;
  std::vector<double> count_steps_;  // each column's count less that of the one before
};

}  // namespace forensics
