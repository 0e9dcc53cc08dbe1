#include "core/statistics/summary_format.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <boost/endian/conversion.hpp>
#include <charconv>

#include "core/common/checksum.hpp"
#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/statistics/conditional_zrt.hpp"
#include "core/statistics/item_compromise.hpp"

namespace forensics {
namespace {

using Numbers = std::span<const double>;

bool is_count(double value, double most) { return value >= 0 && value <= most && value == std::floor(value); }

bool are_probabilities(Numbers body) {
  return std::ranges::all_of(body, [](double p) { return p >= 0 && p <= 1; });
}

bool are_trials(Numbers head, Numbers body) {
  return is_count(head[0], body.size()) && are_probabilities(body);
}

bool is_item(Numbers head, Numbers body) {
  const ItemTally& tally = records_of<const ItemTally>(head)[0];
  // Another server's quantile function may round differently.
  return tally.levels.level > 0 && tally.levels.level < 1 &&
         std::abs(tally.fast_below - normal_quantile(tally.levels.rt_level)) < 1e-9 &&
         is_count(tally.correct, body.size()) && is_count(tally.fast_correct, tally.correct) &&
         std::abs(tally.residual_sum) <= kLargestResidual * body.size() && are_probabilities(body);
}

bool are_times(Numbers /*head*/, Numbers body) {
  constexpr double kLargestLog = 745;  // of a positive double, in size
  const auto cells = records_of<const ScoreCell>(body);
  double previous = -kInfinity;
  for (const auto& [score, times] : cells) {
    if (!(score > previous && score < kInfinity && is_count(times.count - 1, 0x1p53) &&
          std::abs(times.mean) <= kLargestLog && times.squares >= 0 &&
          times.squares <= (times.count - 1) * 2 * kLargestLog * kLargestLog)) {
      return false;
    }
    previous = score;
  }
  return cells.size_bytes() == body.size_bytes() && cells.size() <= kMostScoreCells;
}

struct Format {
  std::string_view name;
  std::size_t head_size;
  bool (*is_possible)(Numbers head, Numbers body);
};

const Format& format_of(SummaryKind kind) {
  static constexpr std::array kFormats{Format{"trial_summary", 1, are_trials},
                                       Format{"item_summary", sizeof(ItemTally) / sizeof(double), is_item},
                                       Format{"rt_summary", 0, are_times}};
  return kFormats.at(static_cast<std::size_t>(kind));
}

std::string label_of(SummaryKind kind) { return concat(summary_name(kind), " v", +kSummaryVersion, ' '); }

void write_number(double number, Encoding encoding, std::string& out) {
  std::array<char, 32> buffer{};
  if (encoding == Encoding::kBinary) {
    boost::endian::store_big_u64(reinterpret_cast<unsigned char*>(buffer.data()),
                                 std::bit_cast<std::uint64_t>(number));
    out.append(buffer.data(), sizeof number);
  } else {
    out.append(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr).push_back(' ');
  }
}

// Takes a number off the front of `in`, or returns false.
bool read_number(std::string_view& in, Encoding encoding, double& number) {
  if (encoding == Encoding::kBinary) {
    if (in.size() < sizeof number) return false;
    number =
        std::bit_cast<double>(boost::endian::load_big_u64(reinterpret_cast<const unsigned char*>(in.data())));
    in.remove_prefix(sizeof number);
    return true;
  }
  const auto [end, failure] = std::from_chars(in.begin(), in.end(), number);
  if (failure != std::errc() || end == in.end() || *end != ' ') return false;
  in = {end + 1, in.end()};
  return true;
}

[[noreturn]] void refuse(SummaryKind kind, const std::string& detail) {
  throw Error(ErrorKind::kBadData, concat("invalid ", summary_name(kind)), detail,
              "Compute the summary again from its rows.");
}

}  // namespace

std::string_view summary_name(SummaryKind kind) { return format_of(kind).name; }

std::size_t summary_head_size(SummaryKind kind) { return format_of(kind).head_size; }

std::string encode_summary(SummaryKind kind, std::span<const double> numbers, Encoding encoding) {
  std::string encoded = label_of(kind);
  for (std::size_t k = 0; k < numbers.size(); ++k) {
    poll_interrupt(k);
    write_number(numbers[k], encoding, encoded);
  }
  return encoded += checksum(encoded);
}

std::vector<double> decode_summary(SummaryKind kind, std::string_view encoded, Encoding encoding) {
  const std::string label = label_of(kind);
  if (!encoded.starts_with(label)) refuse(kind, concat("It does not begin with \"", label, "\"."));
  std::string_view content = encoded.substr(0, encoded.size() - kChecksumSize);
  if (content.size() < label.size() || !encoded.ends_with(checksum(content))) {
    refuse(kind, "Its checksum does not match, so it was cut short or changed.");
  }
  content.remove_prefix(label.size());

  std::vector<double> numbers;
  while (!content.empty()) {
    poll_interrupt(numbers.size());
    if (!read_number(content, encoding, numbers.emplace_back())) refuse(kind, "A number is malformed.");
  }
  const Format& format = format_of(kind);
  if (numbers.size() < format.head_size || !format.is_possible(Numbers(numbers).first(format.head_size),
                                                               Numbers(numbers).subspan(format.head_size))) {
    refuse(kind, "No data could have given its numbers.");
  }
  return numbers;
}

}  // namespace forensics
