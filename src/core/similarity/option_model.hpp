// How honest examinees choose among options: Bock's (1972) nominal response model, in several dimensions.
//
//   P(option k) is proportional to exp(intercept[k] + slopes[k] . traits)
//
// The first trait is ability. The others are factors for whatever else honest answers share, such as
// schooling. All are standard normal, and all are estimated from the answers alone.
#pragma once

#include <Eigen/Core>
#include <array>
#include <span>
#include <vector>

#include "core/similarity/answers.hpp"

namespace forensics {

inline constexpr int kTraits = 4;
using Traits = Eigen::Matrix<float, kTraits, 1>;
inline constexpr float kLargestLogit = 30;  // keeps every probability within a float's range
using CodeProbabilities = std::array<float, kMostCodes>;

struct OptionModel {
  // Every option equally likely.
  explicit OptionModel(OptionCoding option_coding);

  OptionCoding coding;
  // Options are numbered through the whole exam: the code k of an item is option first[item] + k.
  std::vector<std::uint32_t> first{0};
  std::vector<float> intercept;   // by option; 0 for a right answer
  std::vector<Traits> slopes;     // likewise
  std::vector<float> popularity;  // by option: its share of the item's answers
  int factor_count = 0;

  std::size_t item_count() const { return coding.size(); }
  std::size_t option_count() const { return first.back(); }
  std::size_t code_count(std::size_t item) const { return first[item + 1] - first[item]; }
  std::size_t most_codes() const;

  // For one item. OptionColumns gives a whole sitting's at once.
  CodeProbabilities probabilities(std::size_t item, const Traits& traits) const {
    CodeProbabilities p{1};
    float total = 1;
    const std::size_t right = first[item];
    for (std::size_t k = 1; k < code_count(item); ++k) {
      const float logit = intercept[right + k] + slopes[right + k].dot(traits);
      total += p[k] = std::exp(std::clamp(logit, -kLargestLogit, kLargestLogit));
    }
    const float scale = 1 / total;
    for (std::size_t k = 0; k < code_count(item); ++k) p[k] *= scale;
    return p;
  }
};

// Fits every item's options by multinomial regression on the traits of `sittings`, from the present values.
void fit_options(OptionModel& model, const Answers& answers, std::span<const std::uint32_t> sittings,
                 std::span<const Traits> traits);

}  // namespace forensics
