#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/query.hpp"
#include "pg/similarity/leaked_keys.hpp"

namespace forensics::pg {

std::vector<WrittenEntry> read_leaked_keys(const Registration& registration) {
  std::vector<WrittenEntry> entries;
  query(R"(SELECT key_name, item, choice FROM forensics.leaked_keys WHERE exam_id = $1
           ORDER BY key_name COLLATE "C", item COLLATE "C")",
        {registration.id}, [&](const Row& row) {
          entries.push_back(
              {row.get<std::string>(0), row.get<std::string>(1), canonical_code(row.get<std::string>(2))});
        });
  return entries;
}

std::vector<SuppliedKey> load_leaked_keys(const Registration& registration, const Exam& exam) {
  std::vector<WrittenEntry> unmatched;
  std::vector<SuppliedKey> keys = match_keys(read_leaked_keys(registration), exam, unmatched);
  if (unmatched.empty()) return keys;
  const WrittenEntry& example = unmatched.front();
  warn(concat("leaked keys have entries that match no response: ", unmatched.size()),
       concat("Key ", quote(example.key), " gives option ", quote(example.choice), " for item ",
              quote(example.item), "."));
  return keys;
}

}  // namespace forensics::pg
