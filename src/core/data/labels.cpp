#include "core/data/labels.hpp"

#include <algorithm>
#include <numeric>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/cells.hpp"

namespace forensics {
namespace {

// An examinee and an attempt must fit one index entry together.
constexpr std::size_t kLongestLabel = 1000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Removes the run of digits that starts the text, and returns it without leading zeros.
std::string_view take_number(std::string_view& text) {
  while (text.starts_with('0')) text.remove_prefix(1);
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

bool naturally_before(std::string_view a, std::string_view b) {
  std::string_view left = a;
  std::string_view right = b;
  while (!left.empty() && !right.empty()) {
    if (is_digit(left[0]) && is_digit(right[0])) {
      const std::string_view x = take_number(left);
      const std::string_view y = take_number(right);
      if (x.size() != y.size()) return x.size() < y.size();
      if (x != y) return x < y;
    } else if (left[0] != right[0]) {
      return left < right;
    } else {
      left.remove_prefix(1);
      right.remove_prefix(1);
    }
  }
  return left.empty() && right.empty() ? a < b : left.empty();
}

std::uint32_t Labels::number(std::string_view text) {
  text = trim(text);
  if (text.size() > kLongestLabel) {
    throw Error(ErrorKind::kLimitExceeded, "id is too long",
                concat(quote(text), " has ", text.size(), " bytes, and the limit is ", kLongestLabel, "."),
                "Check that the registered columns hold ids.");
  }
  return text.empty() ? kAbsent : names_.number(text);
}

SortedLabels Labels::sorted() const {
  std::vector<std::uint32_t> order(size());
  std::iota(order.begin(), order.end(), 0);
  std::size_t step = 0;
  std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
    poll_interrupt(++step);
    return naturally_before(name(a), name(b));
  });
  SortedLabels sorted{.names = {}, .rank = ranks_of(order)};
  sorted.names.reserve(size());
  for (const std::uint32_t number : order) sorted.names.emplace_back(name(number));
  return sorted;
}

std::vector<std::uint32_t> ranks_of(const std::vector<std::uint32_t>& order) {
  std::vector<std::uint32_t> rank(order.size());
  for (std::uint32_t place = 0; place < order.size(); ++place) rank[order[place]] = place;
  return rank;
}

}  // namespace forensics
