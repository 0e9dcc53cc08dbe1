// Numbers distinct keys in order of first sight. It is looked up several times for every row read, so keys
// of up to sixteen bytes are compared in the table itself, at the cost of one cache miss.
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "core/common/scramble.hpp"

namespace forensics {

inline constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

// Distinct for texts of one length up to kExactLength bytes, and a hash of longer ones.
struct Fingerprint {
  static constexpr std::size_t kExactLength = 16;

  [[gnu::always_inline]] static Fingerprint of(std::string_view text) {
    const auto load = [text]<typename Word>(Word word, std::size_t at) {
      std::memcpy(&word, text.data() + at, sizeof word);
      return static_cast<std::uint64_t>(word);
    };
    const std::size_t size = text.size();
    if (size >= 8) {
      std::uint64_t head = load(std::uint64_t{}, 0);
      for (std::size_t at = 8; at + 8 < size; at += 8) head = scramble(head) ^ load(std::uint64_t{}, at);
      return {head, load(std::uint64_t{}, size - 8)};
    }
    if (size >= 4) return {load(std::uint32_t{}, 0), load(std::uint32_t{}, size - 4)};
    if (size == 0) return {};
    return {load(std::uint8_t{}, 0) | load(std::uint8_t{}, size / 2) << 8, load(std::uint8_t{}, size - 1)};
  }

  bool operator==(const Fingerprint&) const = default;

  std::uint64_t head = 0;
  std::uint64_t tail = 0;
};

// One dictionary holds either words or texts.
class Dictionary {
 public:
  std::uint32_t size() const { return size_; }

  // The key's number, or kAbsent.
  [[gnu::always_inline]] std::uint32_t find(std::uint64_t word) const {
    return slots_[place({word, 0}, {})].number;
  }
  [[gnu::always_inline]] std::uint32_t find(std::string_view text) const {
    return slots_[place(Fingerprint::of(text), text)].number;
  }

  // The key's number, which is the next one if the key is new.
  template <typename Key>
  std::uint32_t number(const Key& key) {
    const std::uint32_t found = find(key);
    return found != kAbsent ? found : add(key);
  }

  std::string_view text(std::uint32_t number) const {
    return {texts_.data() + ends_[number], ends_[number + 1] - ends_[number]};
  }

 private:
  struct Slot {
    Fingerprint print;
    std::uint32_t length = 0;
    std::uint32_t number = kAbsent;
  };

  // Fibonacci hashing, under which consecutive integers hardly collide.
  std::size_t home(Fingerprint print) const {
    const std::uint64_t word = print.head ^ scramble(print.tail);
    return ((word ^ word >> 29) * 0x9e3779b97f4a7c15) >> shift_;
  }

  // Where the key is, or else where it belongs.
  [[gnu::always_inline]] std::size_t place(Fingerprint print, std::string_view key) const {
    for (std::size_t at = home(print);; at = (at + 1) & (slots_.size() - 1)) {
      const Slot& slot = slots_[at];
      const bool alike = slot.print == print && slot.length == key.size();
      if (alike && (key.size() <= Fingerprint::kExactLength || text(slot.number) == key)) return at;
      if (slot.number == kAbsent) return at;
    }
  }

  std::uint32_t add(std::uint64_t word) { return add({word, 0}, {}); }
  std::uint32_t add(std::string_view text);
  std::uint32_t add(Fingerprint print, std::string_view key);
  void grow();

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  int shift_ = 58;  // 64 - log2 of the number of slots
  std::uint32_t size_ = 0;
  std::string texts_;
  std::vector<std::size_t> ends_{0};
};

}  // namespace forensics
