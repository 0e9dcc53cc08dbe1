#include "core/similarity/match_bound.hpp"

#include "core/common/distributions.hpp"

namespace forensics {

double least_log_tail(double matches, double count, double mean, double variance) {
  // A count at or under the mean has at least the tail of the next whole number above the mean.
  const double t = (std::max(matches, std::ceil(mean)) - mean) / variance;
  if (!(t < 1)) return -kInfinity;
  return -variance * (t + (1 - t) * std::log1p(-t)) - std::log1p(3 * count) / 2;
}

MatchBound::MatchBound(const FittedAnswers& fitted)
    : fitted_(fitted),
      code_count_(static_cast<Eigen::Index>(fitted.model.most_codes())),
      tables_(fitted.answers.sitting_count()) {}

const Eigen::ArrayXXf& MatchBound::table_of(std::size_t sitting) {
  Eigen::ArrayXXf& table = tables_[sitting];
  if (table.size() == 0) {
    const OptionColumns& columns = fitted_.predict(sitting, fitted_.traits[sitting]);
    table.setZero(std::ssize(columns.codes), code_count_);
    for (std::size_t code = 0; code < columns.code_count; ++code)
      std::ranges::copy(columns.p[code], table.col(static_cast<Eigen::Index>(code)).data());
  }
  return table;
}

double MatchBound::least_log_p(std::size_t first, std::size_t second, int common, int matches) {
  const Eigen::ArrayXXf& p = table_of(first);
  const Eigen::ArrayXXf& q = table_of(second);
  const Responses& responses = fitted_.answers.responses();
  p_match_.setZero(p.rows());
  if (std::ranges::equal(responses.items_of(first), responses.items_of(second))) {
    for (Eigen::Index code = 0; code < code_count_; ++code) p_match_ += p.col(code) * q.col(code);
  } else {
    fitted_.answers.for_each_common(first, second, [&](std::uint32_t a, std::uint32_t b) {
      const Eigen::Index row = a - responses.begin(first);
      p_match_[row] = (p.row(row) * q.row(b - responses.begin(second))).sum();
    });
  }
  return least_log_tail(matches, common, p_match_.sum(), (p_match_ * (1 - p_match_)).sum());
}

void MatchBound::forget(std::span<const std::uint32_t> sittings) {
  for (const std::uint32_t sitting : sittings) tables_[sitting] = Eigen::ArrayXXf();
}

}  // namespace forensics
