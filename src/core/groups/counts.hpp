// Exact inference on counts of people.
#pragma once

#include <cstddef>

namespace forensics {

// `count` of `size` people.
struct Share {
  std::size_t count = 0;
  std::size_t size = 0;

  double rate() const { return static_cast<double>(count) / static_cast<double>(size); }
};

// ln of the chance that as many people as the group has, drawn at random from everyone, include at least its
// count: the hypergeometric tail, which is the p-value of the permutation test.
double log_excess_tail(Share group, Share everyone);

struct Interval {
  double low = 0;
  double high = 1;
};

// Clopper and Pearson's interval, which keeps its coverage at counts as low as those of flags.
Interval rate_interval(Share share, double confidence);

}  // namespace forensics
