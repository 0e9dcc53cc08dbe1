// Learns the time model by variational EM for factor analysis with missing data. Each factor has a prior
// whose width is learned too (automatic relevance determination; Bishop, 1999), so factors that the data
// cannot support shrink to nothing.
#pragma once

#include "core/honest/time_model.hpp"

namespace forensics {

// From the sittings marked in `pool`. A model learned from much the same sittings makes it quicker.
TimeModel learn_times(const Responses& responses, const Mask& pool, const TimeModel* start = nullptr);

}  // namespace forensics
