// A person's ability or speed. NaN where there is nothing to estimate it from.
#pragma once

#include "core/common/distributions.hpp"

namespace forensics {

struct Estimate {
  double value = kNaN;
  double standard_error = kNaN;
};

}  // namespace forensics
