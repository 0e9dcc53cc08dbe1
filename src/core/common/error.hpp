// The one exception that the core throws. The adapter turns its kind into a SQLSTATE.
#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>

namespace forensics {

enum class ErrorKind : std::uint8_t {
  kInvalidArgument,  // 22023
  kBadData,          // 22000
  kLimitExceeded,    // 54000
  kNotFound,         // 42704
};

// In PostgreSQL's style: a short lower-case message, a detail that names the value, a hint that says
// what to do.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& message, std::string detail = {}, std::string hint = {})
      : std::runtime_error(message), kind(kind), detail(std::move(detail)), hint(std::move(hint)) {}

  ErrorKind kind;
  std::string detail;
  std::string hint;
};

// Joins text and numbers into a message.
template <typename... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

}  // namespace forensics
