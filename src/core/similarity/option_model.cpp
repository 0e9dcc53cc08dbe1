#include "core/similarity/option_model.hpp"

#include <Eigen/Cholesky>

#include "core/common/interrupt.hpp"

namespace forensics {
namespace {

// Precisions of the normal priors, on the logit scale. Factors are expected to move an option far less
// than ability does.
constexpr double kInterceptPrecision = 0.1;
constexpr double kAbilityPrecision = 1;
constexpr double kFactorPrecision = 10;

constexpr int kMostSteps = 20;
constexpr double kLongestStep = 2;
constexpr double kConverged = 0.05;  // Newton's next step would be about its square

struct ItemSample {
  std::vector<std::uint32_t> sittings;
  std::vector<std::uint8_t> codes;
};

// One Newton step for one item. Returns its length.
double improve_item(OptionModel& model, std::size_t item, const ItemSample& sample,
                    std::span<const Traits> traits) {
  const Eigen::Index terms = 2 + model.factor_count;  // the intercept, then the slopes
  const auto wrong_count = static_cast<Eigen::Index>(model.code_count(item) - 1);
  const auto size = static_cast<Eigen::Index>(sample.codes.size());
  const std::size_t first_wrong = model.first[item] + 1;

  Eigen::MatrixXd design(size, terms);
  Eigen::MatrixXd chosen = Eigen::MatrixXd::Zero(size, wrong_count);
  Eigen::MatrixXd expected(size, wrong_count);
  for (Eigen::Index row = 0; row < size; ++row) {
    const Traits& own = traits[sample.sittings[row]];
    design(row, 0) = 1;
    for (Eigen::Index t = 1; t < terms; ++t) design(row, t) = own[t - 1];
    const CodeProbabilities p = model.probabilities(item, own);
    for (Eigen::Index k = 0; k < wrong_count; ++k) expected(row, k) = p[k + 1];
    if (sample.codes[row] != kRight) chosen(row, sample.codes[row] - 1) = 1;
  }

  Eigen::VectorXd precision = Eigen::VectorXd::Constant(terms, kFactorPrecision);
  precision.head(2) << kInterceptPrecision, kAbilityPrecision;
  Eigen::VectorXd gradient(wrong_count * terms);
  Eigen::MatrixXd information = precision.replicate(wrong_count, 1).asDiagonal();
  for (Eigen::Index k = 0; k < wrong_count; ++k) {
    Eigen::VectorXd present(terms);
    present << model.intercept[first_wrong + k], model.slopes[first_wrong + k].head(terms - 1).cast<double>();
    gradient.segment(k * terms, terms) =
        design.transpose().lazyProduct(chosen.col(k) - expected.col(k)) - precision.cwiseProduct(present);
    for (Eigen::Index l = 0; l <= k; ++l) {
      const Eigen::ArrayXd weight = expected.col(k).array() * ((k == l ? 1 : 0) - expected.col(l).array());
      const Eigen::MatrixXd weighted = design.array().colwise() * weight;
      information.block(k * terms, l * terms, terms, terms) += design.transpose().lazyProduct(weighted);
    }
  }

  Eigen::VectorXd step = information.llt().solve(gradient);
  const double length = step.cwiseAbs().maxCoeff();
  step /= std::max(1.0, length / kLongestStep);
  for (Eigen::Index k = 0; k < wrong_count; ++k) {
    model.intercept[first_wrong + k] += static_cast<float>(step[k * terms]);
    model.slopes[first_wrong + k].head(terms - 1) += step.segment(k * terms + 1, terms - 1).cast<float>();
  }
  return length;
}

void count_popularity(OptionModel& model, std::size_t item, const ItemSample& sample) {
  const std::size_t right = model.first[item];
  const double total = sample.codes.size() + 0.5 * model.code_count(item);
  for (std::size_t k = 0; k < model.code_count(item); ++k) {
    model.popularity[right + k] = static_cast<float>((std::ranges::count(sample.codes, k) + 0.5) / total);
    if (model.slopes[right + k].isZero()) {
      model.intercept[right + k] = std::log(model.popularity[right + k] / model.popularity[right]);
    }
  }
}

}  // namespace

OptionModel::OptionModel(OptionCoding option_coding) : coding(std::move(option_coding)) {
  for (const auto& options : coding) {
    first.push_back(first.back() + options.size());
    popularity.resize(first.back(), 1.0F / options.size());
  }
  intercept.resize(option_count());
  slopes.resize(option_count(), Traits::Zero());
}

std::size_t OptionModel::most_codes() const {
  std::size_t most = 0;
  for (const auto& options : coding) most = std::max(most, options.size());
  return most;
}

void fit_options(OptionModel& model, const Answers& answers, std::span<const std::uint32_t> sittings,
                 std::span<const Traits> traits) {
  std::vector<ItemSample> samples(model.item_count());
  for (const std::uint32_t sitting : sittings) {
    poll_interrupt();
    answers.for_each(sitting, [&](std::uint32_t /*response*/, std::uint32_t item, std::uint8_t code) {
      samples[item].sittings.push_back(sitting);
      samples[item].codes.push_back(code);
    });
  }
  for (std::size_t item = 0; item < samples.size(); ++item) {
    poll_interrupt();
    if (model.code_count(item) < 2 || samples[item].codes.empty()) continue;
    count_popularity(model, item, samples[item]);
    for (int step = 0; step < kMostSteps; ++step) {
      if (improve_item(model, item, samples[item], traits) < kConverged) break;
    }
  }
}

}  // namespace forensics
