// Writes records as bytes, to be stored or sent to another server, and reads them back.
//
// The form is a version, the members in order and little-endian, and a CRC-32 of all that. A record states
// how many members it has, so one that gains a member stops compiling until the version is reconsidered.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/common/interrupt.hpp"

namespace forensics {

inline constexpr char kArchiveVersion = 1;

template <typename Record>
inline constexpr int kMembers = Record::kMembers;

// Overloaded for the records that this cannot take apart.
template <typename Record>
auto members_of(Record& record) {
  // clang-format off
  constexpr int kCount = kMembers<Record>;
  if constexpr (kCount == 2) { auto& [a, b] = record; return std::tie(a, b); }
  else if constexpr (kCount == 3) { auto& [a, b, c] = record; return std::tie(a, b, c); }
  else if constexpr (kCount == 4) { auto& [a, b, c, d] = record; return std::tie(a, b, c, d); }
  else if constexpr (kCount == 5) { auto& [a, b, c, d, e] = record; return std::tie(a, b, c, d, e); }
  else if constexpr (kCount == 6) { auto& [a, b, c, d, e, f] = record; return std::tie(a, b, c, d, e, f); }
  else if constexpr (kCount == 7) { auto& [a, b, c, d, e, f, g] = record; return std::tie(a, b, c, d, e, f, g); }
  else if constexpr (kCount == 8) { auto& [a, b, c, d, e, f, g, h] = record; return std::tie(a, b, c, d, e, f, g, h); }
  else if constexpr (kCount == 9) { auto& [a, b, c, d, e, f, g, h, i] = record; return std::tie(a, b, c, d, e, f, g, h, i); }
  else { auto& [a, b, c, d, e, f, g, h, i, j] = record; return std::tie(a, b, c, d, e, f, g, h, i, j); }
  // clang-format on
}

[[noreturn]] void reject_archive(const std::string& detail);

// One walk over a value serves for writing and for reading.
template <bool kReads>
class Archive {
 public:
  Archive() = default;
  explicit Archive(std::string_view bytes) : unread(bytes) {}

  template <typename T>
  void transfer(T& value) {
    if constexpr (std::is_same_v<T, bool>) {
      std::uint8_t byte = value;
      transfer_bytes(byte);
      if constexpr (kReads) value = byte != 0;
    } else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      transfer_bytes(value);
    } else if constexpr (requires { value.data(); }) {
      if constexpr (requires { value.capacity(); }) transfer_size(value);
      for (auto* element = value.data(); element != value.data() + value.size(); ++element)
        transfer(*element);
    } else {
      poll_interrupt(++records_);
      std::apply([this](auto&... member) { (transfer(member), ...); }, members_of(value));
    }
  }

  template <typename T>
  void transfer(std::optional<T>& value) {
    bool is_set = value.has_value();
    transfer(is_set);
    if (is_set) transfer(value ? *value : value.emplace());
  }

  template <typename T, typename Order>
  void transfer(std::map<std::string, T, Order>& entries) {
    std::vector<std::string> keys;
    keys.reserve(entries.size());
    for (const auto& entry : entries) keys.push_back(entry.first);
    transfer(keys);
    for (const std::string& key : keys) transfer(entries[key]);
  }

  std::string written;
  std::string_view unread;

 private:
  template <typename T>
  void transfer_bytes(T& value) {
    auto bytes = std::bit_cast<std::array<char, sizeof(T)>>(value);
    if constexpr (kReads) {
      if (unread.copy(bytes.data(), sizeof(T)) < sizeof(T)) reject_archive("It ends too soon.");
      unread.remove_prefix(sizeof(T));
    }
    if constexpr (std::endian::native == std::endian::big) std::ranges::reverse(bytes);
    if constexpr (kReads) {
      value = std::bit_cast<T>(bytes);
    } else {
      written.append(bytes.data(), sizeof(T));
    }
  }

  template <typename Sequence>
  void transfer_size(Sequence& values) {
    auto size = static_cast<std::uint32_t>(values.size());
    transfer(size);
    if constexpr (kReads) {
      if (size > unread.size()) reject_archive("It ends too soon.");
      values.resize(size);
    }
  }

  std::size_t records_ = 0;
};

// Adds the version and the checksum, and checks and removes them.
std::string seal(std::string body);
std::string_view unseal(std::string_view bytes);

template <typename T>
std::string to_bytes(const T& value) {
  Archive<false> archive;
  archive.transfer(const_cast<T&>(value));
  return seal(std::move(archive.written));
}

template <typename T>
T from_bytes(std::string_view bytes) {
  Archive<true> archive(unseal(bytes));
  T value{};
  archive.transfer(value);
  if (!archive.unread.empty()) reject_archive("It goes on past its end.");
  return value;
}

}  // namespace forensics
