// The two bridges between C++ exceptions and the backend's longjmp, which must never cross each other.
#pragma once

#include <string>
#include <type_traits>

#include "pg/bridge/postgres.hpp"

namespace forensics::pg {

namespace detail {
void call_backend(void (*body)(void*), void* closure);
void enter_from_backend(void (*body)(void*), void* closure);

template <auto bridge, typename Body>
auto through(Body& body) {
  if constexpr (std::is_void_v<decltype(body())>) {
    bridge([](void* closure) { (*static_cast<Body*>(closure))(); }, &body);
  } else {
    decltype(body()) result{};
    auto store = [&] { result = body(); };
    through<bridge>(store);
    return result;
  }
}
}  // namespace detail

// Runs backend code that may ereport, and throws the error instead. The body must not throw, nor hold
// anything with a destructor. Nothing may swallow the exception: the transaction has to abort.
template <typename Body>
auto call(Body body) {
  return detail::through<detail::call_backend>(body);
}

// Runs C++ for the backend (a function or a callback), and raises any exception as an error once the
// stack has unwound.
template <typename Body>
auto guard(Body body) {
  return detail::through<detail::enter_from_backend>(body);
}

// Sends the client a warning, and carries on.
void warn(const std::string& message, const std::string& detail);

}  // namespace forensics::pg
