#include "core/exploration/latent_profiles.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"
#include "core/exploration/kmeans.hpp"
#include "core/exploration/principal_components.hpp"
#include "core/exploration/row_kernels.hpp"

namespace forensics {
namespace {

constexpr int kMostProfiles = 20;
constexpr int kTrialCycles = 10;
constexpr int kMostCycles = 1000;
constexpr double kNegligibleGain = 1e-4;  // in log-likelihood
constexpr std::size_t kStartingComponents = 3;
constexpr double kStartingShare = 0.1;
// A variable that few cases have could be fitted exactly, at an infinite likelihood.
constexpr double kLeastVariance = 0.01;

using Labels = std::vector<std::uint32_t>;

// What every start shares.
struct Problem {
  Problem(CaseMatrix matrix, const ProfileOptions& options)
      : cases(std::move(matrix)), options(options), counts(cases.columns()), squares(cases.columns()) {
    row_means = cases.row_means();
    column_means = cases.centre_columns();
    for (std::size_t r = 0; r < cases.rows(); ++r) {
      poll_interrupt();
      cases.row(r).for_each([this](std::uint32_t column, double x) {
        ++counts[column];
        squares[column] += x * x;
      });
    }
  }

  CaseMatrix cases;
  ProfileOptions options;
  std::vector<double> counts, squares, column_means, row_means;
};

// The EM algorithm, from one partition.
class Mixture {
 public:
  Mixture(const Problem& problem, const Labels& start) : problem_(&problem) {
    fit.profiles.assign(problem.options.profiles, {0, {}, std::vector<double>(start.size())});
    for (std::size_t r = 0; r < start.size(); ++r) fit.profiles[start[r]].probabilities[r] = 1;
    fit.log_likelihood = -kInfinity;
  }

  void run(int cycles) {
    for (int cycle = 0; cycle < cycles && !fit.converged; ++cycle) {
      const double before = fit.log_likelihood;
      maximise();
      expect();
      fit.converged = fit.log_likelihood - before < kNegligibleGain;
    }
  }

  // The mean value of a profile's members.
  double level(const Profile& profile) const {
    const std::vector<double>& weights = profile.probabilities;
    const double total = std::reduce(weights.begin(), weights.end());
    if (total == 0) return kInfinity;
    return std::transform_reduce(weights.begin(), weights.end(), problem_->row_means.begin(), 0.0) / total;
  }

  // Profile 0 stays first when `keep_first`.
  void sort_profiles(bool keep_first) {
    std::ranges::stable_sort(fit.profiles.begin() + keep_first, fit.profiles.end(), {},
                             [this](const Profile& profile) { return level(profile); });
  }

  bool first_is_lowest() const {
    return std::ranges::none_of(fit.profiles,
                                [&](const Profile& p) { return level(p) < level(fit.profiles[0]); });
  }

  LatentProfiles fit;

 private:
  void maximise() {
    const CaseMatrix& cases = problem_->cases;
    fit.variances = problem_->squares;
    for (Profile& profile : fit.profiles) {
      ColumnSums sums(cases.columns());
      for (std::size_t r = 0; r < cases.rows(); ++r) sums.add(cases.row(r), profile.probabilities[r]);
      profile.share = std::reduce(profile.probabilities.begin(), profile.probabilities.end()) / cases.rows();
      profile.means.clear();
      for (const auto [count, mean] : sums.finish()) {
        fit.variances[profile.means.size()] -= count * mean * mean;
        profile.means.push_back(count > 0 ? mean : kNaN);
      }
    }
    for (std::size_t column = 0; column < cases.columns(); ++column) {
      fit.variances[column] = std::max(fit.variances[column] / problem_->counts[column], kLeastVariance);
    }
    if (const auto rate = problem_->options.base_rate) {
      double others = std::numeric_limits<double>::min();
      for (const Profile& profile : std::span(fit.profiles).subspan(1)) others += profile.share;
      for (Profile& profile : fit.profiles) profile.share *= (1 - *rate) / others;
      fit.profiles[0].share = *rate;
    }
  }

  // Leaves in `probabilities` the terms of each row's log density that depend on the profile.
  void score_rows(Profile& profile) const {
    const CaseMatrix& cases = problem_->cases;
    std::vector<double> slopes(cases.columns() + kRowPadding);
    std::vector<double> offsets_before(cases.columns() + 1);
    for (std::size_t column = 0; column < cases.columns(); ++column) {
      const double mean = std::isnan(profile.means[column]) ? 0 : profile.means[column];
      slopes[column] = mean / fit.variances[column];
      offsets_before[column + 1] = offsets_before[column] + mean * slopes[column] / 2;
    }
    const double log_share = std::log(profile.share);
    for (std::size_t r = 0; r < cases.rows(); ++r) {
      poll_interrupt();
      double score = log_share + dot(cases.row(r), slopes.data());
      for (const Run run : cases.row(r).runs) {
        score -= offsets_before[run.column + run.length] - offsets_before[run.column];
      }
      profile.probabilities[r] = score;
    }
  }

  void expect() {
    for (Profile& profile : fit.profiles) score_rows(profile);
    fit.log_likelihood = 0;
    for (std::size_t column = 0; column < fit.variances.size(); ++column) {
      const double variance = fit.variances[column];
      fit.log_likelihood -= problem_->squares[column] / variance / 2 +
                            problem_->counts[column] * std::log(2 * std::numbers::pi * variance) / 2;
    }
    for (std::size_t r = 0; r < problem_->cases.rows(); ++r) {
      poll_interrupt(r);
      double total = -kInfinity;
      for (const Profile& profile : fit.profiles) total = log_add(total, profile.probabilities[r]);
      for (Profile& profile : fit.profiles)
        profile.probabilities[r] = std::exp(profile.probabilities[r] - total);
      fit.log_likelihood += total;
    }
  }

  const Problem* problem_;
};

// Profile 0 takes the rows with the lowest scores, and the others split the rest by their level.
Labels tail_start(const Problem& problem, const std::vector<double>& scores, double sign) {
  const std::size_t rows = scores.size();
  const std::size_t others = problem.options.profiles - 1;
  const auto tail = std::clamp<std::ptrdiff_t>(
      std::lround(problem.options.base_rate.value_or(kStartingShare) * rows), 1, rows - others);
  Labels order(rows);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t r) { return sign * scores[r]; });
  std::ranges::stable_sort(order.begin() + tail, order.end(), {},
                           [&](std::uint32_t r) { return problem.row_means[r]; });
  Labels labels(rows);
  for (std::size_t k = tail; k < rows; ++k) labels[order[k]] = 1 + (k - tail) * others / (rows - tail);
  return labels;
}

// k-means favours equal clusters, so a small profile is also sought at each end of the leading components.
Mixture best_start(const Problem& problem) {
  const ProfileOptions& options = problem.options;
  Mixture best(problem, kmeans(problem.cases, {options.profiles, 5, options.seed}));
  best.sort_profiles(false);
  best.run(kTrialCycles);
  if (options.profiles == 1) return best;

  const auto rank = [&](const Mixture& mixture) {
    return std::pair(!options.base_rate || mixture.first_is_lowest(), mixture.fit.log_likelihood);
  };
  const auto attempt = [&](const std::vector<double>& scores, double sign) {
    Mixture trial(problem, tail_start(problem, scores, sign));
    trial.run(kTrialCycles);
    if (rank(trial) > rank(best)) best = std::move(trial);
  };
  attempt(problem.row_means, 1);
  for (const std::vector<double>& scores : principal_components(problem.cases, kStartingComponents)) {
    attempt(scores, 1);
    attempt(scores, -1);
  }
  return best;
}

}  // namespace

LatentProfiles latent_profiles(CaseMatrix cases, const ProfileOptions& options) {
  check_range("k", options.profiles, options.base_rate ? 2 : 1,
              std::min<double>(kMostProfiles, cases.rows()));
  if (options.base_rate) check_level("base_rate", *options.base_rate);
  const Problem problem(std::move(cases), options);
  Mixture mixture = best_start(problem);
  mixture.run(kMostCycles);
  mixture.sort_profiles(options.base_rate.has_value());

  LatentProfiles fit = std::move(mixture.fit);
  for (Profile& profile : fit.profiles) {
    std::ranges::transform(profile.means, problem.column_means, profile.means.begin(), std::plus());
  }
  const double free_shares = options.profiles - 1 - options.base_rate.has_value();
  const double parameters = (options.profiles + 1.0) * problem.cases.columns() + free_shares;
  fit.bic = parameters * std::log(problem.cases.rows()) - 2 * fit.log_likelihood;
  return fit;
}

}  // namespace forensics
