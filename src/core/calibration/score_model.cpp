// The EM algorithm works on a standard normal ability z. A "link", ability = slope z + intercept, carries
// the items whose parameters are given, and the Rasch model's common slope.
#include "core/calibration/score_model.hpp"

#include "core/calibration/fixed_point.hpp"
#include "core/calibration/item_curve.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

using Sittings = std::span<const std::uint32_t>;
// One column for each item, then the link.
using Curves = Eigen::Map<Eigen::Matrix3Xd>;

// In standard errors: close enough for a starting point.
constexpr double kRoughMovement = 0.5;

class ScoreEstimator {
 public:
  ScoreEstimator(const Responses& responses, std::span<const std::uint32_t> sittings, Calibration given)
      : responses_(responses),
        sittings_(sittings),
        result_(std::move(given)),
        link_(static_cast<Eigen::Index>(responses.item_count)),
        tallies_(responses.item_count),
        priors_(link_ + 1),
        parameters_(3 * (link_ + 1)) {
    for (const std::uint32_t sitting : sittings) {
      poll_interrupt(sitting);
      for (std::size_t r = responses.begin(sitting); r < responses.end(sitting); ++r)
        ++tallies_[responses.item[r]][responses.score[r] - kUnanswered];
    }
    for (Eigen::Index item = 0; item < link_; ++item) {
      if (result_.items[item].has_score_model()) {
        anchors_.push_back(item);
      } else if (wrong(item) + right(item) > 0) {
        free_.push_back(item);
      }
    }
  }

  Calibration run(Effort effort) && {
    result_.iterations = 0;
    start();
    const std::vector<std::uint32_t> sample = warm_up_sample();
    // A rough Rasch fit says what this exam's items are like, which the priors then centre on.
    set_priors(CurvePrior::initial());
    if (!free_.empty()) converge(sample, {kRoughMovement, effort.max_cycles});
    model_ = result_.options.model;
    centre_priors();
    if (sample.size() < sittings_.size()) converge(sample, {kRoughMovement, effort.max_cycles});
    converge(sittings_, effort);
    report();
    return std::move(result_);
  }

 private:
  double wrong(Eigen::Index item) const { return tallies_[item][1]; }
  double right(Eigen::Index item) const { return tallies_[item][2]; }
  Curves curves() { return {parameters_.data(), 3, link_ + 1}; }

  double guessing(const Curves& curves, Eigen::Index item) const {
    if (result_.items[item].has_score_model()) return result_.items[item].guessing;
    return model_ == ScoreModel::k3pl ? logistic(curves(kGuessing, item)) : 0;
  }

  void start() {
    curves().col(link_) = Curve(1, 0, 0);
    // Matters only where sittings, or given items, are few. Given parameters come on a scale of SD near 1.
    priors_[link_] = CurvePrior::normal(Curve(1, 0, 0), Curve(anchors_.empty() ? 1 : 0.5, 2, 1));
    for (const Eigen::Index item : anchors_) {
      const ItemParameters& given = result_.items[item];
      curves().col(item) = Curve(given.discrimination, -given.discrimination * given.difficulty, 0);
    }
    for (const Eigen::Index item : free_)
      curves().col(item) = Curve(1, std::log((right(item) + 0.5) / (wrong(item) + 0.5)), kGuessingLogit);
  }

  // Enough sittings to give the usual item a few thousand answers. They are drawn at random, since forms may
  // rotate with the sittings' numbers.
  std::vector<std::uint32_t> warm_up_sample() const {
    constexpr double kAnswers = 3000;
    double answers = 0;
    for (const Eigen::Index item : free_) answers += wrong(item) + right(item);
    const double share = kAnswers * free_.size() / answers;
    Random random(1);
    std::vector<std::uint32_t> sample;
    // Above a third, the sample would cost more than it saves.
    for (const std::uint32_t sitting : sittings_)
      if (!(share < 1.0 / 3) || random.chance(share)) sample.push_back(sitting);
    return sample;
  }

  void set_priors(const CurvePrior& prior) {
    for (const Eigen::Index item : free_) {
      const bool has_maximum = wrong(item) > 0 && right(item) > 0;
      priors_[item] = result_.options.priors || !has_maximum ? prior : prior.vague();
      if (model_ == ScoreModel::kRasch) priors_[item].precision[kSlope] = 0;
    }
  }

  void centre_priors() {
    if (free_.empty()) return;
    const CurvePrior prior =
        CurvePrior::after_rasch(curves()(kSlope, free_.front()), curves()(kIntercept, free_).transpose());
    set_priors(prior);
    if (model_ != ScoreModel::kRasch) curves()(kSlope, free_).setConstant(prior.mean[kSlope]);
  }

  // An item's information is at most a quarter of its squared slope.
  double needed_spacing(Sittings sittings) {
    const Eigen::VectorXd information = curves().row(kSlope).cwiseAbs2() / 4;
    double largest = 0;
    for (const std::uint32_t sitting : sittings) {
      poll_interrupt(sitting);
      double sum = 0;
      for (std::size_t r = responses_.begin(sitting); r < responses_.end(sitting); ++r)
        sum += information[responses_.item[r]];
      largest = std::max(largest, sum);
    }
    return node_spacing(1 + largest);
  }

  // Starts again on a finer grid if the slopes outgrow this one.
  void converge(Sittings sittings, Effort effort) {
    for (double spacing = kInfinity, needed = needed_spacing(sittings); needed < 0.8 * spacing;
         needed = needed_spacing(sittings)) {
      spacing = needed;
      Quadrature quadrature(responses_, sittings, spacing);
      const Convergence outcome = find_fixed_point(
          parameters_, [&](std::vector<double>& /*parameters*/) { return cycle(quadrature); }, effort);
      result_.iterations += outcome.cycles;
      result_.converged = outcome.converged;
    }
  }

  Cycle cycle(Quadrature& quadrature) {
    double log_prior = 0;
    for (Eigen::Index item = 0; item <= link_; ++item) {
      poll_interrupt(item);
      log_prior += priors_[item].log_density(curves().col(item));
      if (item < link_) tabulate(curves().col(item), guessing(curves(), item), item, quadrature);
    }
    const Quadrature::Totals totals = quadrature.expect();
    result_.log_likelihood = totals.log_likelihood;
    const double movement = maximize(quadrature);
    return {totals.log_likelihood + log_prior, std::max(movement, standardize(totals))};
  }

  CurveScore score_of(Eigen::Index item, const Quadrature& quadrature) {
    poll_interrupt(item);
    CurveScore score(curves().col(item), priors_[item]);
    add_counts(curves().col(item), guessing(curves(), item), item, quadrature, score);
    return score;
  }

  // The M-step: one scoring step for each free item, and one for the link. Returns the largest.
  double maximize(const Quadrature& quadrature) {
    Curves curve = curves();
    CurveScore link(curve.col(link_), priors_[link_]);
    for (const Eigen::Index item : anchors_) {
      const CurveScore score = score_of(item, quadrature);
      const double a = result_.items[item].discrimination;
      link.gradient.head<2>() += a * score.gradient.head<2>();
      link.information.topLeftCorner<2, 2>() += a * a * score.information.topLeftCorner<2, 2>();
    }

    double gain = 0;
    std::vector<double> intercept_per_slope(link_);
    for (const Eigen::Index item : free_) {
      CurveScore score = score_of(item, quadrature);
      if (model_ == ScoreModel::kRasch) {
        // The common slope is the link's, with this item's intercept profiled out.
        const double ratio =
            score.information(kSlope, kIntercept) / score.information(kIntercept, kIntercept);
        link.gradient[kSlope] += score.gradient[kSlope] - ratio * score.gradient[kIntercept];
        link.information(kSlope, kSlope) +=
            score.information(kSlope, kSlope) - ratio * score.information(kSlope, kIntercept);
        intercept_per_slope[item] = -ratio;
        score.hold(kSlope);
      }
      if (model_ != ScoreModel::k3pl) score.hold(kGuessing);
      const Curve step = scoring_step(score);
      curve.col(item) += step;
      gain = std::max(gain, step.dot(score.gradient));
    }

    const Curve step = scoring_step(link);
    curve.col(link_) += step;
    for (const Eigen::Index item : anchors_) curve.col(item) += result_.items[item].discrimination * step;
    if (model_ == ScoreModel::kRasch) {
      for (const Eigen::Index item : free_)
        curve.col(item) += step[kSlope] * Curve(1, intercept_per_slope[item], 0);
    }
    return std::sqrt(std::max(gain, step.dot(link.gradient)));
  }

  // Parameter expansion (Liu, Rubin & Wu 1998): estimates the mean and spread of z, then moves every curve
  // so that they are 0 and 1 again. On a long test, plain EM spends hundreds of cycles on these two.
  double standardize(const Quadrature::Totals& totals) {
    if (totals.sittings == 0) return 0;
    Curves curve = curves();
    Eigen::Array2d gradient(totals.squared_ability - totals.sittings, totals.ability);
    Eigen::Array2d information(totals.squared_ability + totals.sittings, totals.sittings);
    for (Eigen::Index item = 0; item <= link_; ++item) {
      const CurveScore prior(curve.col(item), priors_[item]);
      gradient += curve(kSlope, item) * prior.gradient.head<2>().array();
      information += std::pow(curve(kSlope, item), 2) * priors_[item].precision.head<2>().array();
    }
    const Eigen::Array2d step = gradient / information;
    curve.row(kIntercept) += step[kIntercept] * curve.row(kSlope);
    curve.row(kSlope) *= std::exp(step[kSlope]);
    return std::sqrt((step * gradient).maxCoeff());
  }

  void report() {
    // A flat curve has no difficulty, and a population with no spread no scale.
    constexpr double kSmallest = 1e-3;
    const Curves curve = curves();
    const bool sets_scale = anchors_.empty() && model_ != ScoreModel::kRasch;
    const double sd = sets_scale ? 1 : std::max(std::abs(curve(kSlope, link_)), kSmallest);
    result_.ability_sd = sd;
    result_.ability_mean = anchors_.empty() ? 0 : curve(kIntercept, link_);
    for (const Eigen::Index item : free_) {
      double a =
          model_ == ScoreModel::kRasch ? 1 : curve(kSlope, item) / std::copysign(sd, curve(kSlope, link_));
      a = std::copysign(std::max(std::abs(a), kSmallest), a);
      result_.items[item].guessing = guessing(curve, item);
      result_.items[item].discrimination = a;
      result_.items[item].difficulty = result_.ability_mean - curve(kIntercept, item) / a;
    }
  }

  const Responses& responses_;
  std::span<const std::uint32_t> sittings_;
  Calibration result_;
  ScoreModel model_ = ScoreModel::kRasch;  // of the stage under way
  Eigen::Index link_;
  std::vector<std::array<std::uint32_t, 3>> tallies_;  // by item: unanswered, wrong, right
  std::vector<Eigen::Index> anchors_;
  std::vector<Eigen::Index> free_;
  std::vector<CurvePrior> priors_;
  std::vector<double> parameters_;
};

}  // namespace

Calibration fit_score_model(const Responses& responses, std::span<const std::uint32_t> sittings,
                            Calibration given, Effort effort) {
  return ScoreEstimator(responses, sittings, std::move(given)).run(effort);
}

}  // namespace forensics
