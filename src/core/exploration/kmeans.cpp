#include "core/exploration/kmeans.hpp"

#include <algorithm>

#include "core/common/checks.hpp"
#include "core/common/distributions.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"
#include "core/exploration/row_kernels.hpp"
#include "core/statistics/conditional_zrt.hpp"

namespace forensics {
namespace {

// A transfer must gain more than single precision can lose, or two of them could undo each other forever.
constexpr float kLeastGain = 1 - 5e-7F;
constexpr int kMostRounds = 100;
constexpr std::size_t kMostQuickSweeps = 50;
constexpr double kMostCentreValues = 2e7;

using Means = std::vector<ColumnSums::Column>;

std::vector<Means> cluster_means(const CaseMatrix& cases, std::span<const std::uint32_t> cluster) {
  std::vector<ColumnSums> sums(std::ranges::max(cluster) + 1, ColumnSums(cases.columns()));
  for (std::size_t r = 0; r < cases.rows(); ++r) sums[cluster[r]].add(cases.row(r));
  std::vector<Means> means(sums.size());
  std::ranges::transform(sums, means.begin(), &ColumnSums::finish);
  return means;
}

// One descent from one start.
class Partition {
 public:
  // Each row goes to the nearest seed. A seed's gaps stand at the columns' means.
  Partition(const CaseMatrix& cases, std::span<const std::uint32_t> seeds)
      : cluster(cases.rows()), cases_(cases), runner_up_(cases.rows()), sizes_(seeds.size()) {
    const std::vector<float> zeros(cases.columns() + kRowPadding);
    centres_.assign(seeds.size(), {zeros, zeros, std::vector<float>(zeros.size(), 1), zeros});
    for (std::size_t c = 0; c < seeds.size(); ++c) {
      cases.row(seeds[c]).for_each([&](std::uint32_t column, float x) { centres_[c].mean[column] = x; });
    }
    for (std::size_t r = 0; r < cases.rows(); ++r) cluster[r] = cheapest(r, seeds.size()).cluster;
    for (std::size_t c = 0; c < seeds.size(); ++c) cluster[seeds[c]] = c;
    for (const std::uint32_t c : cluster) ++sizes_[c];
  }

  // Returns the sum of squares between the clusters, once no single transfer raises it.
  double descend() {
    double between = place_centres();
    for (int round = 0; round < kMostRounds && optimal_transfers(); ++round) {
      const bool settled = quick_transfers();
      between = place_centres();
      if (settled && centres_.size() == 2) break;  // the runner-up is the only other cluster
    }
    return between;
  }

  std::vector<std::uint32_t> cluster;

 private:
  struct Offer {
    std::uint32_t cluster = 0;
    float cost = kInfinity;
  };

  Offer offer(std::size_t r, std::uint32_t c) const {
    return {c, weighted_distance(cases_.row(r), centres_[c].mean.data(), centres_[c].joining.data())};
  }

  Offer cheapest(std::size_t r, std::size_t except) const {
    poll_interrupt();
    Offer best;
    for (std::uint32_t c = 0; c < centres_.size(); ++c) {
      if (c == except) continue;
      const Offer next = offer(r, c);
      if (next.cost < best.cost) best = next;
    }
    return best;
  }

  // From the rows themselves, which clears the rounding that transfers pile up.
  double place_centres() {
    const std::vector<Means> means = cluster_means(cases_, cluster);
    double between = 0;
    for (std::size_t c = 0; c < centres_.size(); ++c) {
      for (std::size_t column = 0; column < cases_.columns(); ++column) {
        const auto [count, mean] = means[c][column];
        centres_[c].count[column] = count;
        centres_[c].mean[column] = mean;
        centres_[c].joining[column] = count / (count + 1);
        centres_[c].leaving[column] = count / std::max(count - 1, 1.0);
        between += count * mean * mean;
      }
    }
    return between;
  }

  bool transfer_if_better(std::size_t r, Offer offer) {
    const std::uint32_t home = cluster[r];
    const CaseRow row = cases_.row(r);
    runner_up_[r] = offer.cluster;
    if (sizes_[home] == 1) return false;
    const float saving = weighted_distance(row, centres_[home].mean.data(), centres_[home].leaving.data());
    if (offer.cost >= kLeastGain * saving) return false;
    move_centre(row, -1, centres_[home]);
    move_centre(row, 1, centres_[offer.cluster]);
    --sizes_[home];
    ++sizes_[offer.cluster];
    std::swap(cluster[r], runner_up_[r]);
    return true;
  }

  // Offers each row to every cluster. Returns whether any moved.
  bool optimal_transfers() {
    bool moved = false;
    for (std::size_t r = 0; r < cases_.rows(); ++r) moved |= transfer_if_better(r, cheapest(r, cluster[r]));
    return moved;
  }

  // Offers each row to its runner-up only. Returns whether that came to an end.
  bool quick_transfers() {
    std::size_t quiet = 0;
    for (std::size_t sweep = 0; sweep < kMostQuickSweeps; ++sweep) {
      for (std::size_t r = 0; r < cases_.rows(); ++r) {
        poll_interrupt();
        quiet = transfer_if_better(r, offer(r, runner_up_[r])) ? 0 : quiet + 1;
        if (quiet == cases_.rows()) return true;
      }
    }
    return false;
  }

  const CaseMatrix& cases_;
  std::vector<std::uint32_t> runner_up_;
  std::vector<std::size_t> sizes_;
  std::vector<Centre> centres_;
};

}  // namespace

std::vector<std::uint32_t> kmeans(const CaseMatrix& cases, const KMeansOptions& options) {
  check_range("k", options.clusters, 1,
              std::min<double>(cases.rows(), std::floor(kMostCentreValues / cases.columns())));
  check_range("restarts", options.restarts, 1, 10'000);

  std::vector<std::uint32_t> best(cases.rows());
  double most_between = -1;
  Random random(options.seed);
  for (int restart = 0; restart < options.restarts && options.clusters > 1; ++restart) {
    Partition partition(cases, random.sample(cases.rows(), options.clusters));
    const double between = partition.descend();
    if (between <= most_between) continue;
    most_between = between;
    best = std::move(partition.cluster);
  }
  return best;
}

std::vector<std::uint32_t> numbered_by_mean(std::vector<std::uint32_t> cluster,
                                            std::span<const double> values) {
  std::vector<CellMoments> moments(std::ranges::max(cluster) + 1);
  for (std::size_t r = 0; r < cluster.size(); ++r) moments[cluster[r]].add(values[r]);
  std::vector<std::uint32_t> order(moments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t c) { return moments[c].mean; });
  std::vector<std::uint32_t> number(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) number[order[rank]] = rank;
  for (std::uint32_t& c : cluster) c = number[c];
  return cluster;
}

std::vector<double> squared_distances(const CaseMatrix& cases, std::span<const std::uint32_t> cluster) {
  const std::vector<Means> means = cluster_means(cases, cluster);
  std::vector<double> distances(cases.rows());
  for (std::size_t r = 0; r < cases.rows(); ++r) {
    poll_interrupt();
    const Means& centre = means[cluster[r]];
    double sum = 0;
    cases.row(r).for_each(
        [&](std::uint32_t column, float x) { sum += std::pow(x - centre[column].mean, 2); });
    distances[r] = sum;
  }
  return distances;
}

}  // namespace forensics
