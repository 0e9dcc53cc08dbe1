// What runs when the backend loads the library.
#include "core/common/interrupt.hpp"

#include "pg/bridge/errors.hpp"
#include "pg/bridge/memory_limit.hpp"

#pragma GCC visibility push(default)
extern "C" {
PG_MODULE_MAGIC;

void _PG_init() {  // NOLINT(bugprone-reserved-identifier): the backend's name for it
  forensics::pg::define_memory_limit();
  forensics::interrupt_hook = [] {
    if (INTERRUPTS_PENDING_CONDITION()) forensics::pg::call([] { CHECK_FOR_INTERRUPTS(); });
    forensics::pg::watch_memory();
  };
}
}
#pragma GCC visibility pop
