#include "core/statistics/preknowledge_ratio.hpp"

#include <gtest/gtest.h>

#include "support/model_sample.hpp"

namespace forensics {
namespace {

// The definition, on a fine fixed grid.
double plain_log_ratio(const ModelSample& sample, std::size_t sitting, const Mask& compromised,
                       double p_known) {
  const Responses& responses = sample.responses;
  double aberrant = 0;
  double regular = 0;
  for (int node = -500; node <= 500; ++node) {
    const double ability = node / 50.0;
    double with = std::exp(-std::pow(ability / sample.truth.ability_sd, 2) / 2);
    double without = with;
    for (std::uint32_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      const auto likelihood = [&](double p) { return responses.score[r] == 1 ? p : 1 - p; };
      const double p = sample.truth.items[responses.item[r]].p_correct(ability);
      with *= likelihood(compromised[responses.item[r]] ? p_known : p);
      without *= likelihood(p);
    }
    aberrant += with;
    regular += without;
  }
  return std::log(aberrant / regular);
}

TEST(PreknowledgeRatio, MatchesTheDefinition) {
  ModelSample sample(60);
  sample.truth.ability_sd = 1.3;
  Mask compromised(60);
  for (std::size_t item = 0; item < 60; ++item) {
    sample.truth.items[item].guessing = item % 2 * 0.25;
    compromised[item] = item % 3 == 0;
  }
  sample.add_sittings(40, 60).add_sittings(60, 4).add_sittings(20, 60, 0, 4).add_sittings(20, 30, 0, -4);
  const auto ratios = preknowledge_ratios(sample.responses, sample.truth, compromised, 0.9);
  for (std::size_t sitting = 0; sitting < ratios.size(); ++sitting) {
    if (ratios[sitting].answered == 0) {
      EXPECT_TRUE(std::isnan(ratios[sitting].log_ratio));
    } else {
      EXPECT_NEAR(ratios[sitting].log_ratio, plain_log_ratio(sample, sitting, compromised, 0.9), 1e-3);
    }
  }
}

TEST(PreknowledgeRatio, AveragesOneAmongHonestPeople) {
  ModelSample sample(20);
  sample.add_sittings(20000, 20);
  Mask compromised(20);
  compromised[0] = compromised[1] = 1;
  double mean = 0;
  for (const PreknowledgeRatio& ratio :
       preknowledge_ratios(sample.responses, sample.truth, compromised, 0.8)) {
    mean += std::exp(ratio.log_ratio) / 20000;
  }
  EXPECT_NEAR(mean, 1, 0.05);
}

}  // namespace
}  // namespace forensics
