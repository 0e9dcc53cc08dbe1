// An exam as register_exam recorded it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/data/layout.hpp"

#include "pg/source/source_table.hpp"

namespace forensics::pg {

struct Registration {
  std::int32_t id = 0;
  std::string name;
  SourceNames source;
  Layout layout;
  double item_fdr = 0;
  double examinee_fdr = 0;
  std::optional<double> cut_score;  // the share of the answers that must be correct to pass
};

// For a call that stores nothing.
Registration find_exam(const std::string& name);

// For a call that stores something. It waits for any other such call on the exam, and then holds the exam
// until the transaction ends.
Registration lock_exam(const std::string& name);

}  // namespace forensics::pg
