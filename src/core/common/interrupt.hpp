// Lets the host cancel a long computation.
#pragma once

#include <cstddef>

namespace forensics {

// Set once by the host. It throws when the computation is to stop.
inline void (*interrupt_hook)() = nullptr;

inline void poll_interrupt() {
  if (interrupt_hook != nullptr) interrupt_hook();
}

// For loops whose steps are too short to poll at each.
inline void poll_interrupt(std::size_t step) {
  if (step % 1024 == 0) poll_interrupt();
}

}  // namespace forensics
