#include "core/common/checks.hpp"

#include <iomanip>

#include "core/common/error.hpp"

namespace forensics {

void reject_argument(std::string_view name, std::string_view requirement, double value) {
  throw Error(ErrorKind::kInvalidArgument, concat(name, " must be ", requirement),
              concat("The value is ", std::setprecision(15), value, "."));
}

void check_range(std::string_view name, double value, double lowest, double highest) {
  if (value >= lowest && value <= highest) return;
  reject_argument(name, concat(std::setprecision(15), "between ", lowest, " and ", highest), value);
}

}  // namespace forensics
