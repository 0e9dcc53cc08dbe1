// Mixes the bits of a word, for hashes and seeds.
#pragma once

#include <cstdint>

namespace forensics {

// The finaliser of SplitMix64: a bijection in which every bit affects every other.
inline std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

}  // namespace forensics
