// Reads a registered exam into memory, in one scan of its table, with the caller's privileges.
#pragma once

#include "core/data/exam_builder.hpp"

#include "pg/workflow/registry.hpp"

namespace forensics::pg {

// A table without responses is an error.
LoadedExam load_exam(const Registration& exam);

}  // namespace forensics::pg
