#include <map>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/bridge/query.hpp"
#include "pg/similarity/leaked_keys.hpp"

namespace forensics::pg {

std::vector<SuppliedKey> load_leaked_keys(const Registration& registration, const Exam& exam) {
  std::map<std::string_view, std::size_t> item_numbers;
  for (std::size_t item = 0; item < exam.option_names.size(); ++item)
    item_numbers[exam.item_names[item]] = item;

  std::vector<SuppliedKey> keys;
  std::size_t unknown = 0;
  std::string example;
  query(R"(SELECT key_name, item, choice FROM forensics.leaked_keys WHERE exam_id = $1
           ORDER BY key_name COLLATE "C", item COLLATE "C")",
        {registration.id}, [&](const Row& row) {
          const auto name = row.get<std::string>(0);
          const auto item = row.get<std::string>(1);
          const std::string choice = canonical_code(row.get<std::string>(2));
          if (keys.empty() || keys.back().name != name) {
            keys.push_back({name, std::vector(exam.item_names.size(), kNoChoice)});
          }
          if (const auto found = item_numbers.find(trim(item)); found != item_numbers.end()) {
            const std::vector<std::string>& options = exam.option_names[found->second];
            if (const auto option = std::ranges::find(options, choice); option != options.end()) {
              keys.back().options[found->second] = static_cast<std::uint8_t>(option - options.begin());
              return;
            }
          }
          if (unknown++ == 0) {
            example =
                concat("Key ", quote(name), " gives option ", quote(choice), " for item ", quote(item), ".");
          }
        });
  if (unknown > 0) warn(concat("leaked keys have entries that match no response: ", unknown), example);
  return keys;
}

}  // namespace forensics::pg
