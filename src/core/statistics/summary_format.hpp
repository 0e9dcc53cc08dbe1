// How the aggregates' states are written down, to be stored or sent to another server.
//
// A summary is a list of numbers: a head of fixed size, then a body that grows. Both encodings are
//
//   <name> v<version> <numbers> <CRC-32 of all before it>
//
// with the numbers as shortest decimals in text, and as big-endian doubles in binary.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace forensics {

inline constexpr std::uint8_t kSummaryVersion = 1;
inline constexpr std::size_t kMostScoreCells = 10000;

enum class SummaryKind : std::uint8_t {
  kTrials,  // the number of successes; each trial's probability
  kItem,    // an ItemTally; each probability of a correct answer
  kTimes,   // no head; a ScoreCell for each score
};

enum class Encoding : std::uint8_t { kText, kBinary };

// The name of its SQL type.
std::string_view summary_name(SummaryKind kind);
std::size_t summary_head_size(SummaryKind kind);

std::string encode_summary(SummaryKind kind, std::span<const double> numbers, Encoding encoding);

// Throws unless this is an intact summary of this kind and version, that some data could have given.
std::vector<double> decode_summary(SummaryKind kind, std::string_view encoded, Encoding encoding);

// A struct of doubles as the numbers of a summary, and back.
template <typename Record>
std::span<const double> numbers_of(const Record& record) {
  return {reinterpret_cast<const double*>(&record), sizeof(Record) / sizeof(double)};
}

template <typename Record, typename Number>
std::span<Record> records_of(std::span<Number> numbers) {
  return {reinterpret_cast<Record*>(numbers.data()), numbers.size_bytes() / sizeof(Record)};
}

}  // namespace forensics
