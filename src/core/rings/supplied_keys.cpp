#include "core/rings/supplied_keys.hpp"

#include <map>

#include "core/data/cells.hpp"

namespace forensics {

std::vector<SuppliedKey> match_keys(const std::vector<WrittenEntry>& entries, const Exam& exam,
                                    std::vector<WrittenEntry>& unmatched) {
  std::map<std::string_view, std::size_t> item_numbers;
  for (std::size_t item = 0; item < exam.option_names.size(); ++item)
    item_numbers[exam.item_names[item]] = item;

  std::vector<SuppliedKey> keys;
  for (const WrittenEntry& entry : entries) {
    if (keys.empty() || keys.back().name != entry.key) {
      keys.push_back({entry.key, std::vector(exam.item_names.size(), kNoChoice)});
    }
    if (const auto found = item_numbers.find(trim(entry.item)); found != item_numbers.end()) {
      const std::vector<std::string>& options = exam.option_names[found->second];
      if (const auto option = std::ranges::find(options, entry.choice); option != options.end()) {
        keys.back().options[found->second] = static_cast<std::uint8_t>(option - options.begin());
        continue;
      }
    }
    unmatched.push_back(entry);
  }
  return keys;
}

}  // namespace forensics
