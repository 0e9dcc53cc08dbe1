#include "core/data/dictionary.hpp"

#include <utility>

namespace forensics {

std::uint32_t Dictionary::add(Fingerprint print, std::string_view key) {
  // A collision costs a mispredicted branch, so a table that fits the cache is kept emptier.
  constexpr std::size_t kCachedSlots = 1 << 13;
  const std::size_t slots_a_key = slots_.size() < kCachedSlots ? 16 : 2;
  if ((size_ + 1) * slots_a_key > slots_.size()) grow();
  slots_[place(print, key)] = {print, static_cast<std::uint32_t>(key.size()), size_};
  return size_++;
}

std::uint32_t Dictionary::add(std::string_view text) {
  texts_ += text;
  ends_.push_back(texts_.size());
  return add(Fingerprint::of(text), text);
}

void Dictionary::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  --shift_;
  for (const Slot& slot : old) {
    if (slot.number == kAbsent) continue;
    std::size_t at = home(slot.print);
    while (slots_[at].number != kAbsent) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace forensics
