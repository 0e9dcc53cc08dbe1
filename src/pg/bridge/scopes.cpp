#include <exception>

#include "pg/bridge/scopes.hpp"

extern "C" {
#include <utils/guc.h>
}

namespace forensics::pg {

ScratchMemory::ScratchMemory()
    : outer_(CurrentMemoryContext), own_(call([] {
        return AllocSetContextCreate(CurrentMemoryContext, "exam_forensics scratch", ALLOCSET_DEFAULT_SIZES);
      })) {
  MemoryContextSwitchTo(own_);
}

ScratchMemory::~ScratchMemory() {
  MemoryContextSwitchTo(outer_);
  // After an error the backend may still point into it, and frees it with its parent.
  if (std::uncaught_exceptions() == 0) MemoryContextDelete(own_);
}

void set_for_this_call(const char* setting, const std::string& value) {
  call([&] {
    set_config_option(setting, value.c_str(), PGC_USERSET, PGC_S_SESSION, GUC_ACTION_SAVE, true, 0, false);
  });
}

}  // namespace forensics::pg
