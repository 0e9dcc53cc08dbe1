// Reads the keys that set_leaked_key stored.
#pragma once

#include "core/rings/supplied_keys.hpp"

#include "pg/workflow/registry.hpp"

namespace forensics::pg {

std::vector<WrittenEntry> read_leaked_keys(const Registration& registration);

// In order of name. Entries that name an item or an option that nobody chose are left out, with a warning.
std::vector<SuppliedKey> load_leaked_keys(const Registration& registration, const Exam& exam);

}  // namespace forensics::pg
