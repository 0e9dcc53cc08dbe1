// Backend state that is borrowed for the length of a C++ scope.
#pragma once

#include <string>

#include "pg/bridge/errors.hpp"

namespace forensics::pg {

// Frees whatever the backend allocates during the scope.
class ScratchMemory {
 public:
  ScratchMemory();
  ScratchMemory(const ScratchMemory&) = delete;
  ScratchMemory& operator=(const ScratchMemory&) = delete;
  ~ScratchMemory();

 private:
  MemoryContext outer_;
  MemoryContext own_;
};

// Changes a setting until the current SQL function returns or fails. That function must be declared with a
// SET clause, since it is the backend's undoing of that clause that also undoes this.
void set_for_this_call(const char* setting, const std::string& value);

}  // namespace forensics::pg
