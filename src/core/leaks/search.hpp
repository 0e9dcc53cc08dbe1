// Proposes blocks of sittings x items. A proposal proves nothing: the search finds some in any data.
#pragma once

#include "core/honest/residuals.hpp"

namespace forensics {

// Roughly the smallest effects worth seeking, with the speed gain in residual SDs. A larger leak stands
// out under them too.
inline constexpr Effect kQuickUse{.recall = kUsualRecall, .speed_gain = 1.25F};
inline constexpr Effect kPacedUse{.recall = kUsualRecall, .speed_gain = 0};

struct Proposal {
  Mask items;
  std::vector<float> use;  // by sitting, the chance that it is in the block
  double promise = 0;      // log likelihood ratio, less the cost of naming the items
};

// By response, the likelihood ratio of `effect`; 1 where nothing is known.
std::vector<float> response_ratios(const Responses& responses, const Residuals& residuals, Effect effect);

// By sitting, the log likelihood ratio of having known some items, whichever they may be.
std::vector<float> suspicion(const Responses& responses, const Residuals& residuals);

// Fits a two-way mixture from sixteen starts. The promising results, the best first.
std::vector<Proposal> propose_blocks(const Responses& responses, const std::vector<float>& ratios,
                                     const Mask& is_reference);

// Where most sittings use a leak, it is the others who stand out, as slow and wrong on its items. Finds
// such blocks, and proposes everyone else as the users.
std::vector<Proposal> propose_majorities(const Responses& responses, const Residuals& residuals);

// The log of the number of ways to name a list of this size.
double naming_cost(std::size_t listed, std::size_t item_count);

}  // namespace forensics
