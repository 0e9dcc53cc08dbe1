// Vector arithmetic between a row and arrays indexed by column, over the columns that the row has.
// Every array needs kRowPadding spare elements.
#pragma once

#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

double dot(const CaseRow& row, const double* vector);

// sums += weight * row. It stops at the end of row.values, so a row may be cut short.
void add_scaled(const CaseRow& row, double weight, double* sums);

// The sum of weight * (row - mean)^2.
float weighted_distance(const CaseRow& row, const float* mean, const float* weight);

// A cluster's centre. With n values in a column, a squared deviation adds n / (n + 1) of itself to the sum
// of squares when its case joins, and takes away n / (n - 1) when it leaves.
struct Centre {
  std::vector<float> count;
  std::vector<float> mean;
  std::vector<float> joining;
  std::vector<float> leaving;
};

// The row joins the cluster if `change` is 1, and leaves it if -1.
void move_centre(const CaseRow& row, float change, Centre& centre);

}  // namespace forensics
