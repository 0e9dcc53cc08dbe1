// The E-step of Bock & Aitkin (1981): integrates each sitting's likelihood over a standard normal ability.
//
// The nodes are evenly spaced, and as close as the narrowest posterior needs. A sitting visits only the
// nodes around its own mode, so a finer grid costs next to nothing.
#pragma once

#include <hwy/aligned_allocator.h>

#include <span>
#include <vector>

#include "core/data/responses.hpp"

namespace forensics {

class Quadrature {
 public:
  // Nodes are visited in blocks of one cache line.
  static constexpr std::size_t kBlock = 8;

  // Of the sittings with an answer: their number, and sums of their posterior moments.
  struct Totals {
    double sittings = 0;
    double ability = 0;
    double squared_ability = 0;
    double log_likelihood = 0;
  };

  Quadrature(const Responses& responses, std::span<const std::uint32_t> sittings, double spacing);

  const std::vector<double>& nodes() const { return nodes_; }

  // The caller fills these in, by node, before each call of expect().
  double* log_probability(std::size_t item, int score) { return &log_probability_[row(item, score)]; }

  Totals expect();

  // By node, how many sittings are expected to be there and to have this score.
  const double* expected_count(std::size_t item, int score) const { return &counts_[row(item, score)]; }

 private:
  // Sittings with the same scores on the same items.
  struct Pattern {
    std::uint32_t sitting;
    std::uint32_t count;
    std::uint16_t modal_node;  // from the last cycle
  };

  void collect_patterns(std::span<const std::uint32_t> sittings);
  std::size_t row(std::size_t item, int score) const { return (2 * item + score) * nodes_.size(); }

  const Responses& responses_;
  std::vector<Pattern> patterns_;
  std::vector<double> nodes_;
  std::vector<double> log_prior_;

  hwy::AlignedFreeUniquePtr<double[]> log_probability_;  // NOLINT(modernize-avoid-c-arrays)
  hwy::AlignedFreeUniquePtr<double[]> counts_;           // NOLINT(modernize-avoid-c-arrays)
};

// The widest spacing that integrates a posterior of this precision to about six digits.
double node_spacing(double precision);

}  // namespace forensics
