#include "core/similarity/match_bound.hpp"

#include "core/common/distributions.hpp"

namespace forensics {
namespace {

constexpr std::size_t kLanes = 4;
using Lanes = Eigen::Map<const Eigen::Vector4f>;

}  // namespace

double least_log_tail(double matches, double count, double mean, double variance) {
  // A count at or under the mean has at least the tail of the next whole number above the mean.
  const double t = (std::max(matches, std::ceil(mean)) - mean) / variance;
  if (!(t < 1)) return -kInfinity;
  return -variance * (t + (1 - t) * std::log1p(-t)) - std::log1p(3 * count) / 2;
}

MatchBound::MatchBound(const FittedAnswers& fitted)
    : fitted_(fitted),
      stride_((fitted.model.most_codes() + kLanes - 1) / kLanes * kLanes),
      tables_(fitted.answers.sitting_count()) {}

const float* MatchBound::table_of(std::size_t sitting) {
  std::vector<float>& table = tables_[sitting];
  if (table.empty()) {
    const std::uint32_t begin = fitted_.answers.responses().begin(sitting);
    table.resize((fitted_.answers.responses().end(sitting) - begin) * stride_);
    fitted_.answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t /*code*/) {
      const CodeProbabilities p = fitted_.model.probabilities(item, fitted_.traits[sitting]);
      for (std::size_t k = 0; k < fitted_.model.code_count(item); ++k) {
        table[(response - begin) * stride_ + k] = p[k];
      }
    });
  }
  return table.data();
}

double MatchBound::least_log_p(std::size_t first, std::size_t second) {
  const Answers& answers = fitted_.answers;
  const float* first_table = table_of(first);
  const float* second_table = table_of(second);
  const std::uint32_t first_begin = answers.responses().begin(first);
  const std::uint32_t second_begin = answers.responses().begin(second);
  int count = 0;
  int matches = 0;
  double mean = 0;
  double variance = 0;
  answers.for_each_common(first, second, [&](std::uint32_t a, std::uint32_t b) {
    const float* p = first_table + (a - first_begin) * stride_;
    const float* q = second_table + (b - second_begin) * stride_;
    float p_match = Lanes(p).dot(Lanes(q));
    if (stride_ > kLanes) p_match += Lanes(p + kLanes).dot(Lanes(q + kLanes));
    ++count;
    matches += answers.code(a) == answers.code(b);
    mean += p_match;
    variance += p_match * (1 - p_match);
  });
  return least_log_tail(matches, count, mean, variance);
}

void MatchBound::forget(std::span<const std::uint32_t> sittings) {
  for (const std::uint32_t sitting : sittings) tables_[sitting] = std::vector<float>();
}

}  // namespace forensics
