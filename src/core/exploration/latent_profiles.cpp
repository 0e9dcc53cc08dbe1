#include "core/exploration/latent_profiles.hpp"

#include <algorithm>
#include <numeric>

#include "core/common/checks.hpp"
#include "core/common/random.hpp"
#include "core/exploration/eigenpairs.hpp"
#include "core/exploration/kmeans.hpp"
#include "core/exploration/principal_components.hpp"
#include "core/exploration/profile_mixture.hpp"
#include "core/statistics/conditional_zrt.hpp"

namespace forensics {
namespace {

using Eigen::Index;
using Labels = std::vector<std::uint32_t>;

constexpr int kMostProfiles = 20;
constexpr int kMostFactors = 10;
constexpr int kTrialCycles = 15;
constexpr int kMostCycles = 1000;
constexpr int kSpareComponents = 3;
constexpr double kStartingShare = 0.05;
// With this many values in the average column, a profile of one row in a hundred still has fifty.
constexpr std::size_t kSearchValues = 5000;
constexpr Index kEnoughMembers = 30;
constexpr double kPlainMember = 0.99;

auto as_array(const std::vector<double>& values) {
  return Eigen::Map<const Eigen::ArrayXd>(values.data(), std::ssize(values));
}

// k-means favours equal clusters, so a small profile is also sought among the fastest rows and in the longer
// tail of each leading component.
class Search {
 public:
  Search(const CaseMatrix& cases, const ProfileOptions& options, int factors)
      : cases_(cases),
        options_(options),
        factors_(factors),
        row_means_(cases.row_means()),
        components_(principal_components(cases, factors + kSpareComponents)) {}

  ProfileMixture best_start() const {
    ProfileMixture best =
        trial(numbered_by_mean(kmeans(cases_, {options_.profiles, 5, options_.seed}), row_means_));
    if (options_.profiles == 1) return best;
    const auto attempt = [&](const std::vector<double>& scores, bool upper) {
      ProfileMixture next = trial(split_off_tail(scores, upper));
      if (merit(next) > merit(best)) best = std::move(next);
    };
    attempt(row_means_, false);
    for (const std::vector<double>& scores : components_) attempt(scores, as_array(scores).cube().sum() > 0);
    return best;
  }

 private:
  // A known base rate belongs to the fastest profile.
  std::pair<bool, double> merit(const ProfileMixture& mixture) const {
    const Eigen::VectorXd levels = mixture.coefficients.leftCols(options_.profiles).colwise().mean();
    return {!options_.base_rate || levels[0] == levels.minCoeff(), mixture.log_likelihood};
  }

  // Profile 0 takes the tail, and the others split the rest by their means.
  Labels split_off_tail(const std::vector<double>& scores, bool upper) const {
    const Index rows = std::ssize(scores);
    const Index others = options_.profiles - 1;
    const auto tail =
        std::clamp<Index>(std::lround(options_.base_rate.value_or(kStartingShare) * rows), 1, rows - others);
    Labels order(rows);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t r) { return upper ? -scores[r] : scores[r]; });
    std::ranges::stable_sort(order.begin() + tail, order.end(), {},
                             [&](std::uint32_t r) { return row_means_[r]; });
    Labels labels(rows);
    for (Index k = tail; k < rows; ++k) labels[order[k]] = 1 + (k - tail) * others / (rows - tail);
    return labels;
  }

  ProfileMixture trial(const Labels& labels) const {
    Eigen::MatrixXd start = Eigen::MatrixXd::Zero(options_.profiles + factors_, std::ssize(labels));
    for (Index r = 0; r < start.cols(); ++r) start(labels[r], r) = 1;
    // Factors average 0 in every profile. Otherwise they would take over what sets the profiles apart.
    for (int factor = 0; factor < factors_; ++factor) {
      std::vector<double> scores = components_[factor];
      std::vector<CellMoments> moments(options_.profiles);
      for (std::size_t r = 0; r < scores.size(); ++r) moments[labels[r]].add(scores[r]);
      for (std::size_t r = 0; r < scores.size(); ++r) scores[r] -= moments[labels[r]].mean;
      start.row(options_.profiles + factor) =
          as_array(scores).matrix().normalized() * std::sqrt(start.cols());
    }
    ProfileMixture mixture(cases_, start, options_.profiles, options_.base_rate);
    mixture.run(kTrialCycles);
    return mixture;
  }

  const CaseMatrix& cases_;
  const ProfileOptions& options_;
  int factors_;
  std::vector<double> row_means_;
  std::vector<std::vector<double>> components_;
};

// Factors that the values cannot support fit noise, and slowly. Gaps never cost the first, which is speed.
int default_factors(const CaseMatrix& cases) {
  const auto supported = [](std::size_t rows, std::size_t columns) {
    return static_cast<int>(std::min<std::size_t>({4, rows / 100, columns / 5}));
  };
  if (supported(cases.rows(), cases.columns()) == 0) return 0;
  return std::max(1, supported(cases.value_count() / cases.columns(), cases.value_count() / cases.rows()));
}

// Where the rows are many, a sample chooses the start, unless it shows some profile only faintly.
ProfileMixture starting_mixture(const CaseMatrix& cases, const ProfileOptions& options, int factors) {
  const std::size_t enough = kSearchValues * cases.columns() * cases.rows() / cases.value_count();
  if (2 * enough <= cases.rows()) {
    const CaseMatrix sample = cases.only_rows(Random(options.seed).sample(cases.rows(), enough));
    const ProfileMixture best = Search(sample, options, factors).best_start();
    const Index fewest_members = (best.probabilities.array() > kPlainMember).rowwise().count().minCoeff();
    if (fewest_members >= kEnoughMembers) return {cases, best};
  }
  return Search(cases, options, factors).best_start();
}

}  // namespace

LatentProfiles latent_profiles(CaseMatrix cases, const ProfileOptions& options) {
  const int k = options.profiles;
  const int factors = options.factors.value_or(default_factors(cases));
  check_range("k", k, options.base_rate ? 2 : 1, std::min<double>(kMostProfiles, cases.rows()));
  check_range("factors", factors, 0, std::min<double>(kMostFactors, cases.columns() - 1));
  if (options.base_rate) check_level("base_rate", *options.base_rate);

  const std::vector<double> column_means = cases.centre_columns();
  ProfileMixture mixture = starting_mixture(cases, options, factors);
  mixture.run(kMostCycles);

  const double loadings = factors * (cases.columns() - (factors - 1) / 2.0);
  const double parameters = (k + 1.0) * cases.columns() + loadings + k - 1 - options.base_rate.has_value();
  LatentProfiles fit{
      {},
      to_vector(mixture.unique_variances + mixture.coefficients.rightCols(factors).rowwise().squaredNorm()),
      mixture.log_likelihood,
      parameters * std::log(cases.rows()) - 2 * mixture.log_likelihood,
      mixture.converged};
  for (Index p = 0; p < k; ++p) {
    fit.profiles.push_back({mixture.shares[p],
                            to_vector(mixture.coefficients.col(p).array() + as_array(column_means)),
                            to_vector(mixture.probabilities.row(p))});
  }
  std::ranges::stable_sort(fit.profiles.begin() + options.base_rate.has_value(), fit.profiles.end(), {},
                           [](const Profile& profile) { return as_array(profile.means).mean(); });
  return fit;
}

}  // namespace forensics
