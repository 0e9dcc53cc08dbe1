#include "core/report/packed_responses.hpp"

#include <boost/endian/conversion.hpp>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

constexpr unsigned kScoreBits = 3;
constexpr unsigned kHasTime = 4;
constexpr unsigned kHasPoints = 8;
constexpr unsigned kStepShift = 4;
constexpr unsigned kMore = 128;
constexpr std::size_t kLongestNumber = 5;
constexpr auto kLittle = boost::endian::order::little;

unsigned char* put(float value, unsigned char* next) {
  boost::endian::endian_store<float, sizeof(float), kLittle>(next, value);
  return next + sizeof(float);
}

[[noreturn]] void reject() { throw Error(ErrorKind::kBadData, "stored responses are damaged"); }

const unsigned char* take(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) reject();
  const auto* taken = reinterpret_cast<const unsigned char*>(bytes.data());
  bytes.remove_prefix(count);
  return taken;
}

float take_float(std::string_view& bytes) {
  return boost::endian::endian_load<float, sizeof(float), kLittle>(take(bytes, sizeof(float)));
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (std::size_t k = 0; k < kLongestNumber; ++k) {
    const std::uint64_t byte = *take(bytes, 1);
    number |= (byte % kMore) << (7 * k);
    if (byte < kMore) return number;
  }
  reject();
}

}  // namespace

void append_packed(const Responses& responses, std::size_t sitting, std::string& bytes) {
  const std::size_t begin = responses.begin(sitting);
  const std::size_t end = responses.end(sitting);
  const std::size_t before = bytes.size();
  bytes.resize(before + (end - begin) * (kLongestNumber + 2 * sizeof(float)));
  auto* const first = reinterpret_cast<unsigned char*>(bytes.data());
  unsigned char* next = first + before;
  std::uint64_t previous = 0;
  for (std::size_t r = begin; r < end; ++r) {
    const float log_time = responses.log_time[r];
    const float points = responses.points.empty() ? NAN : responses.points[r];
    std::uint64_t number = (responses.item[r] - previous) << kStepShift | (responses.score[r] + 1) |
                           (std::isnan(log_time) ? 0 : kHasTime) | (std::isnan(points) ? 0 : kHasPoints);
    previous = responses.item[r];
    for (; number >= kMore; number /= kMore) *next++ = number | kMore;
    *next++ = number;
    if (!std::isnan(log_time)) next = put(log_time, next);
    if (!std::isnan(points)) next = put(points, next);
  }
  bytes.resize(next - first);
}

Responses unpack_responses(std::string_view bytes) {
  Responses responses;
  std::uint64_t item = 0;
  while (!bytes.empty()) {
    poll_interrupt(responses.size());
    const std::uint64_t number = take_number(bytes);
    item += number >> kStepShift;
    if ((number & kScoreBits) > 2 || item >= std::numeric_limits<std::int32_t>::max()) reject();
    responses.item.push_back(item);
    responses.score.push_back(static_cast<std::int8_t>((number & kScoreBits) - 1));
    responses.log_time.push_back(number & kHasTime ? take_float(bytes) : kNoTime);
    responses.points.push_back(number & kHasPoints ? take_float(bytes) : NAN);
  }
  responses.item_count = item + 1;
  responses.start.push_back(responses.size());
  return responses;
}

}  // namespace forensics
