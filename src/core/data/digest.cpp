#include "core/data/digest.hpp"

#include <bit>
#include <iomanip>

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/data/dictionary.hpp"

namespace forensics {
namespace {

std::uint64_t hash(std::string_view text) {
  const Fingerprint print = Fingerprint::of(text);
  return scramble(scramble(scramble(print.head) ^ print.tail) + text.size());
}

std::vector<std::uint64_t> hashes(const std::vector<std::string>& texts) {
  std::vector<std::uint64_t> result;
  result.reserve(texts.size());
  for (const std::string& text : texts) result.push_back(hash(text));
  return result;
}

// NaNs differ in their bits.
std::uint64_t bits(double value) { return std::isnan(value) ? 1 : std::bit_cast<std::uint64_t>(value); }

std::uint64_t attributes(const Exam& exam, std::size_t sitting) {
  std::uint64_t digest = scramble(1 + exam.is_reference[sitting]);
  if (!exam.taken_at.empty()) digest = scramble(digest ^ bits(exam.taken_at[sitting]));
  for (const Grouping& grouping : exam.groups) {
    const std::uint32_t group = grouping.of_sitting[sitting];
    digest = scramble(digest ^ (group == kNoGroup ? 1 : hash(grouping.names[group])));
  }
  return digest;
}

}  // namespace

std::vector<std::uint64_t> sitting_digests(const Exam& exam, std::span<const float> seconds) {
  const Responses& responses = exam.responses;
  const std::vector<std::uint64_t> items = hashes(exam.item_names);
  std::vector<std::vector<std::uint64_t>> options;
  options.reserve(exam.option_names.size());
  for (const std::vector<std::string>& names : exam.option_names) options.push_back(hashes(names));

  std::vector<std::uint64_t> digests(responses.sitting_count());
  for (std::size_t s = 0; s < digests.size(); ++s) {
    poll_interrupt();
    std::uint64_t sum = attributes(exam, s);
    for (std::uint32_t r = responses.begin(s); r < responses.end(s); ++r) {
      // A float's value leaves the lower 29 bits of a double free.
      std::uint64_t cell = (responses.score[r] + 1) << 1;
      if (!responses.position.empty()) cell |= std::uint64_t{responses.position[r]} << 3;
      if (!seconds.empty()) cell |= bits(seconds[r]);
      if (!responses.points.empty()) cell = scramble(cell) ^ bits(responses.points[r]);
      if (!responses.choice.empty() && responses.choice[r] != kNoChoice) {
        cell = scramble(cell) ^ options[responses.item[r]][responses.choice[r]];
      }
      sum += scramble(cell ^ items[responses.item[r]]);
    }
    digests[s] = sum;
  }
  return digests;
}

std::string exam_digest(const Exam& exam, std::span<const std::uint64_t> sitting_digests) {
  std::uint64_t sum = 0;
  for (std::size_t s = 0; s < sitting_digests.size(); ++s) {
    sum += scramble(scramble(sitting_digests[s] ^ hash(exam.examinee_name(s))) ^ hash(exam.attempt_name(s)));
  }
  return concat(std::hex, std::setw(16), std::setfill('0'), sum);
}

}  // namespace forensics
