// Scans a source table once, handing its rows to the exam builder.
#pragma once

#include "core/data/exam_builder.hpp"

#include "pg/source/source_table.hpp"

namespace forensics::pg {

LoadedExam read_source(const SourceNames& names, const Layout& layout);

}  // namespace forensics::pg
