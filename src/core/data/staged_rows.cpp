#include "core/data/staged_rows.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <span>
#include <utility>

#include "core/common/interrupt.hpp"
#include "core/common/long_vector.hpp"

namespace forensics {
namespace {

// A counting sort. Returns where each sitting starts.
std::vector<std::uint32_t> sort_by_sitting(StagedRows& rows, const std::vector<std::uint32_t>& rank) {
  std::vector<std::uint32_t> destination = std::move(rows.sitting);
  std::vector<std::uint32_t> next(rank.size());
  for (std::size_t r = 0; r < destination.size(); ++r) {
    poll_interrupt(r);
    ++next[destination[r]];
  }
  std::vector<std::uint32_t> start(rank.size() + 1);
  for (std::size_t sitting = 0; sitting < rank.size(); ++sitting) start[rank[sitting] + 1] = next[sitting];
  std::partial_sum(start.begin(), start.end(), start.begin());
  for (std::size_t sitting = 0; sitting < rank.size(); ++sitting) next[sitting] = start[rank[sitting]];

  bool moves = false;
  for (std::size_t r = 0; r < destination.size(); ++r) {
    poll_interrupt(r);
    destination[r] = next[destination[r]]++;
    moves |= destination[r] != r;
  }
  if (!moves) return start;

  rows.for_each_column([&]<typename T>(std::vector<T>& column) {
    constexpr std::size_t kAhead = 32;
    std::vector<T> sorted = long_vector<T>(column.size());
    for (std::size_t r = 0; r < column.size(); ++r) {
      poll_interrupt(r);
      if (r + kAhead < column.size()) __builtin_prefetch(&sorted[destination[r + kAhead]], 1);
      sorted[destination[r]] = column[r];
    }
    column = std::move(sorted);
  });
  return start;
}

// Sorts one sitting after another by item.
class ItemSorter {
 public:
  ItemSorter(StagedRows& rows, std::size_t item_count)
      : rows_(rows), seen_((item_count + 63) / 64), row_of_item_(item_count) {}

  void sort(std::uint32_t begin, std::uint32_t end) {
    const std::span items(rows_.item.data() + begin, end - begin);
    if (std::ranges::adjacent_find(items, std::greater_equal{}) == items.end()) return;
    // Scanning the bitmap costs about what one comparison does for each word.
    if (seen_.size() > 16 * items.size() || !order_by_bitmap(begin, end)) order_by_comparison(begin, end);
    rows_.for_each_column([&]<typename T>(std::vector<T>& column) {
      scratch_.resize(order_.size() * sizeof(T));
      std::byte* next = scratch_.data();
      for (const std::uint32_t r : order_)
        next = std::copy_n(reinterpret_cast<std::byte*>(&column[r]), sizeof(T), next);
      std::memcpy(&column[begin], scratch_.data(), scratch_.size());
    });
  }

 private:
  // Fails if an item repeats.
  bool order_by_bitmap(std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t r = begin; r < end; ++r) {
      const std::uint32_t item = rows_.item[r];
      seen_[item / 64] |= std::uint64_t{1} << (item % 64);
      row_of_item_[item] = r;
    }
    order_.clear();
    for (std::size_t word = 0; word < seen_.size(); ++word) {
      for (std::uint64_t bits = std::exchange(seen_[word], 0); bits != 0; bits &= bits - 1) {
        order_.push_back(row_of_item_[64 * word + std::countr_zero(bits)]);
      }
    }
    return order_.size() == end - begin;
  }

  void order_by_comparison(std::uint32_t begin, std::uint32_t end) {
    order_.resize(end - begin);
    std::iota(order_.begin(), order_.end(), begin);
    std::size_t step = 0;
    std::ranges::sort(order_, {}, [&](std::uint32_t r) {
      poll_interrupt(++step);
      return std::pair(rows_.item[r], rows_.visit.empty() ? 0 : rows_.visit[r]);
    });
  }

  StagedRows& rows_;
  std::vector<std::uint64_t> seen_;
  std::vector<std::uint32_t> row_of_item_;
  std::vector<std::uint32_t> order_;
  std::vector<std::byte> scratch_;
};

}  // namespace

std::vector<std::uint32_t> StagedRows::sort(const std::vector<std::uint32_t>& sitting_rank,
                                            const std::vector<std::uint32_t>& item_rank) {
  for (std::uint32_t& number : item) number = item_rank[number];
  std::vector<std::uint32_t> start = sort_by_sitting(*this, sitting_rank);
  ItemSorter sorter(*this, item_rank.size());
  for (std::size_t s = 0; s < sitting_rank.size(); ++s) {
    poll_interrupt();
    sorter.sort(start[s], start[s + 1]);
  }
  return start;
}

}  // namespace forensics
