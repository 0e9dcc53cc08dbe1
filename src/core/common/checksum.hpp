// Tells whether bytes that were stored or sent are intact.
#pragma once

#include <boost/crc.hpp>
#include <iomanip>
#include <string_view>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {

inline constexpr int kChecksumSize = 8;

// CRC-32, in hexadecimal.
inline std::string checksum(std::string_view bytes) {
  constexpr std::size_t kBlock = 1 << 20;
  boost::crc_32_type crc;
  for (std::size_t at = 0; at < bytes.size(); at += kBlock) {
    poll_interrupt();
    crc.process_bytes(&bytes[at], std::min(kBlock, bytes.size() - at));
  }
  return concat(std::hex, std::setfill('0'), std::setw(kChecksumSize), crc.checksum());
}

}  // namespace forensics
