// The published statistics of answer similarity, in their symmetric forms. Each takes, for every item that
// both people answered, the chance that they agree if they work independently.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace forensics {

inline constexpr std::size_t kMostM4Items = 1000;  // its cost is the cube of this

struct Agreement {
  std::size_t same_right = 0;
  std::size_t same_wrong = 0;
  std::vector<double> p_same_right;  // by common item
  std::vector<double> p_same_wrong;

  std::size_t item_count() const { return p_same_right.size(); }
  std::size_t matches() const { return same_right + same_wrong; }
  std::vector<double> p_match() const;
  double expected_matches() const;
};

// Throws unless the counts and probabilities could belong to one pair.
void check_agreement(const Agreement& agreement);

// Wollack's omega: the standardised number of matches. NaN if that number is certain.
double omega(const Agreement& agreement);

// Van der Linden and Sotaridona's generalized binomial test: ln P(at least this many matches).
double gbt_log_p(const Agreement& agreement);

// Maynes's M4. Outcomes (right matches, wrong matches) are ordered by the chance of reaching both counts,
// and the p-value is the probability of all outcomes at least as extreme. 0 below about 1e-270; NaN past
// kMostM4Items.
double m4_p_value(const Agreement& agreement);

}  // namespace forensics
