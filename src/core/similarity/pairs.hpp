// Compares every pair of sittings: screens them all, and tests exactly those that could be significant.
#pragma once

#include <optional>

#include "core/common/distributions.hpp"
#include "core/similarity/batches.hpp"
#include "core/similarity/pair_statistics.hpp"
#include "core/similarity/similar_pair.hpp"
#include "core/similarity/time_profile.hpp"

namespace forensics {

inline constexpr std::size_t kMostListedPairs = 2000;

// A pair from which to grow a ring.
struct Seed {
  double score = -kInfinity;
  std::uint32_t first = 0;
  std::uint32_t second = 0;
};

struct PairOptions {
  TimeProfiles times{};
  Mask is_new{};                       // if given, pairs with no new sitting are skipped
  std::optional<std::size_t> limit{};  // in place of sitting_limit
};

// A pair is significant here if fewer than one as close is expected among all those compared.
struct PairResults {
  double pair_count = 0;
  std::size_t exact_tests = 0;
  std::size_t significant_count = 0;
  std::vector<SimilarPair> listed;    // the closest significant pairs, in order
  std::vector<SimilarPair> closest;   // by sitting; by schooled_log_p, which is 0 without a significant pair
  std::vector<double> partner_count;  // by sitting
  std::vector<int> similar_count;     // by sitting, its significant pairs
  std::vector<Seed> seeds;            // each sitting's best, in falling order; none without options
  std::string note;
};

PairResults compare_pairs(const FittedAnswers& fitted, const PairOptions& options = {});

// The seeds alone, among some sittings.
std::vector<Seed> find_seeds(const FittedAnswers& fitted, std::vector<std::uint32_t> sittings);

Agreement agreement_of(const FittedAnswers& fitted, std::size_t first, std::size_t second);

// The log likelihood ratio for either sitting's having taken some answers from the other. A match counts
// for more, the less likely the answer was.
double seed_score(const FittedAnswers& fitted, std::size_t first, std::size_t second);

}  // namespace forensics
