// Scans a source table once, handing its rows to the exam builder.
#pragma once

#include "core/data/exam_builder.hpp"

#include "pg/bridge/query.hpp"
#include "pg/source/source_table.hpp"

namespace forensics::pg {

LoadedExam read_source(const SourceNames& names, const Layout& layout);

// Has this call read dates and numbers as the exam's registration did.
void use_settings_of(const SourceNames& names);

// The same from any query that gives the source's columns. use_settings_of must come first.
LoadedExam read_rows(const SourceTable& source, const Layout& layout, const std::string& sql,
                     const std::vector<Parameter>& parameters = {});

}  // namespace forensics::pg
