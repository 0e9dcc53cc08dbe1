// Lets a final function keep its work from one row of a window to the next.
#pragma once

#include <new>

#include "pg/statistics/summary.hpp"

namespace forensics::pg {

// Calls `use` with a Window (CompoundBinomial or ItemWindow) over the summary's probabilities.
//
// Between two resets of its memory context, a window aggregate's state only gains rows at the end and
// loses them at the start. So the Window lives exactly as long as that context, and is moved, not rebuilt.
template <typename Window, typename Use>
Datum with_window(const Call& function, const Summary& summary, double factor, Use use) {
  MemoryContext context = nullptr;
  if (AggCheckCallContext(function.info, &context) != AGG_CONTEXT_WINDOW) {
    Window window(summary.body(), factor);
    return use(window);
  }

  struct Kept {
    MemoryContextCallback on_reset;
    FmgrInfo* owner;
    Window window;
  };
  FmgrInfo* owner = function.info->flinfo;
  if (owner->fn_extra == nullptr) {
    void* memory = call([context] { return MemoryContextAlloc(context, sizeof(Kept)); });
    const auto forget = [](void* kept) {
      static_cast<Kept*>(kept)->owner->fn_extra = nullptr;
      static_cast<Kept*>(kept)->~Kept();
    };
    Kept* kept = new (memory) Kept{{forget, memory, nullptr}, owner, Window({}, factor)};
    MemoryContextRegisterResetCallback(context, &kept->on_reset);
    owner->fn_extra = kept;
  }
  Window& window = static_cast<Kept*>(owner->fn_extra)->window;
  window.move_to(summary.body(), summary.dropped());
  return use(window);
}

}  // namespace forensics::pg
