// Coordinates of cases on the leading principal components, for plotting.
#pragma once

#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

// By component, then row. The columns must be centred; they are not scaled, and a gap stands at its
// column's mean. Components beyond the number of columns are 0.
std::vector<std::vector<double>> principal_components(const CaseMatrix& cases, std::size_t count);

}  // namespace forensics
