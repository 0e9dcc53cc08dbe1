// The setting exam_forensics.memory_limit: how much a statement may grow its backend while the extension
// works.
#pragma once

#include <cstddef>

namespace forensics::pg {

void define_memory_limit();

// Throws if the statement has grown past the limit. It is cheap enough to call at every poll for interrupts.
void watch_memory();

// Throws if a run on so many responses is bound to pass the limit, which spares reading the rest of them.
void check_room_for_responses(std::size_t count);

}  // namespace forensics::pg
