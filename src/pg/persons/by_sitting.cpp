#include <unordered_map>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"

#include "pg/persons/by_sitting.hpp"

namespace forensics::pg {

Mask mark_items(const Exam& exam, const std::vector<std::optional<std::string>>& names) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  for (const std::string& name : exam.item_names) numbers.emplace(name, numbers.size());
  Mask marked(exam.item_names.size());
  for (const std::optional<std::string>& name : names) {
    if (!name) continue;
    const auto found = numbers.find(trim(*name));
    if (found == numbers.end()) {
      throw Error(ErrorKind::kInvalidArgument, concat("the exam has no item ", quote(*name)),
                  concat("Its items have ids such as ", quote(exam.item_names.front()), "."));
    }
    marked[found->second] = 1;
  }
  return marked;
}

}  // namespace forensics::pg
