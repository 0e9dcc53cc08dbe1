#include "core/similarity/screen.hpp"

#include <array>
#include <bit>
#include <utility>

#include "core/common/simd.hpp"

// The processors that count the bits of a whole vector at once.
#define HWY_WANT_AVX3_DL

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/similarity/screen.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace forensics::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<std::uint64_t, AnswerBits::kMostLanes> kWords;
constexpr hn::RebindToSigned<decltype(kWords)> kCounts;

// Without an instruction for it, counting by bytes takes half the instructions of Highway's count on whole
// words.
HWY_INLINE auto count_bits(hn::Vec<decltype(kWords)> words) {
#if HWY_TARGET == HWY_SCALAR || (HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL)
  return PopulationCount(words);
#else
  return SumsOf8(PopulationCount(BitCast(hn::Repartition<std::uint8_t, decltype(kWords)>(), words)));
#endif
}

template <std::size_t kPlanes>
void screen_planes(const AnswerBits& rows, std::size_t row, const AnswerBits& columns, const ScreenRule& rule,
                   std::vector<ScreenHit>& hits) {
  for (std::size_t column = 0; column < columns.size; column += Lanes(kWords)) {
    auto common = Zero(kWords);
    auto matches = Zero(kWords);
    auto wrong_matches = Zero(kWords);
    for (std::size_t word = 0; word < rows.words; ++word) {
      const std::uint64_t* own = &rows.bits[word * kPlanes * rows.stride + row];
      const std::uint64_t* others = &columns.bits[word * kPlanes * columns.stride + column];
      const auto both = And(Set(kWords, *own), LoadU(kWords, others));
      auto same = both;
      std::uint64_t wrong = 0;
      for (std::size_t plane = 1; plane < kPlanes; ++plane) {
        const std::uint64_t bits = own[plane * rows.stride];
        wrong |= bits;
        same = AndNot(Xor(Set(kWords, bits), LoadU(kWords, others + plane * columns.stride)), same);
      }
      common = Add(common, count_bits(both));
      matches = Add(matches, count_bits(same));
      wrong_matches = Add(wrong_matches, count_bits(And(same, Set(kWords, wrong))));
    }
    const auto critical = GatherIndex(kCounts, rule.critical_matches.data(), BitCast(kCounts, common));
    const auto significant = Not(Lt(BitCast(kCounts, matches), critical));
    const auto seed = Not(Lt(BitCast(kCounts, wrong_matches), Set(kCounts, rule.seed_wrong_matches)));
    if (AllFalse(kCounts, Or(significant, seed))) continue;

    std::array<std::uint8_t, 8> significant_lanes{};
    std::array<std::uint8_t, 8> seed_lanes{};
    std::array<std::uint64_t, AnswerBits::kMostLanes> common_lanes;
    std::array<std::uint64_t, AnswerBits::kMostLanes> match_lanes;
    StoreU(common, kWords, common_lanes.data());
    StoreU(matches, kWords, match_lanes.data());
    StoreMaskBits(kCounts, significant, significant_lanes.data());
    StoreMaskBits(kCounts, seed, seed_lanes.data());
    for (std::size_t lane = 0; lane < Lanes(kWords) && column + lane < columns.size; ++lane) {
      const ScreenHit hit{static_cast<std::uint32_t>(column + lane), static_cast<int>(common_lanes[lane]),
                          static_cast<int>(match_lanes[lane]), (significant_lanes[0] >> lane & 1) != 0,
                          (seed_lanes[0] >> lane & 1) != 0};
      if (hit.may_be_significant || hit.may_be_seed) hits.push_back(hit);
    }
  }
}

void screen(const AnswerBits& rows, std::size_t row, const AnswerBits& columns, const ScreenRule& rule,
            std::vector<ScreenHit>& hits) {
  static_assert(kMostCodes == 8);
  constexpr std::array kByPlanes{screen_planes<2>, screen_planes<3>, screen_planes<4>};
  kByPlanes[rows.planes - 2](rows, row, columns, rule, hits);
}

}  // namespace
}  // namespace forensics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace forensics {

HWY_EXPORT(screen);

AnswerBits::AnswerBits(const Answers& answers, std::span<const std::uint32_t> sittings,
                       std::size_t most_codes)
    : size(sittings.size()),
      stride((size + kMostLanes - 1) / kMostLanes * kMostLanes),
      words((answers.responses().item_count + 63) / 64),
      planes(1 + std::bit_width(std::max<std::size_t>(most_codes, 2) - 1)),
      bits(words * planes * stride) {
  for (std::size_t column = 0; column < size; ++column) {
    std::array<std::uint64_t, kMostPlanes> pending{};
    std::size_t word = 0;
    const auto flush = [&] {
      for (std::size_t plane = 0; plane < planes; ++plane)
        bits[(word * planes + plane) * stride + column] = std::exchange(pending[plane], 0);
    };
    answers.for_each(sittings[column],
                     [&](std::uint32_t /*response*/, std::uint32_t item, std::uint8_t code) {
                       if (item / 64 != word) flush();
                       word = item / 64;
                       const std::uint64_t marks = code << 1 | 1;
                       HWY_UNROLL(4)
                       for (std::size_t plane = 0; plane < kMostPlanes; ++plane)
                         pending[plane] |= (marks >> plane & 1) << item % 64;
                     });
    flush();
  }
}

void screen_row(const AnswerBits& rows, std::size_t row, const AnswerBits& columns, const ScreenRule& rule,
                std::vector<ScreenHit>& hits) {
  hits.clear();
  HWY_DYNAMIC_DISPATCH(screen)(rows, row, columns, rule, hits);
}

}  // namespace forensics
#endif
