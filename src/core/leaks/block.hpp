// One candidate leak, refined by turns: who uses it given its items, and which items it has given its
// users. Nobody is judged on an item that their own response put on the list, and no item is judged by
// a user whom that item picked out.
#pragma once

#include <functional>

#include "core/honest/empirical_null.hpp"
#include "core/leaks/list_test.hpp"

namespace forensics {

using ModelOfSitting = std::function<const HonestModel&(std::size_t sitting)>;

inline constexpr float kLikelyUse = 0.5F;
// One or two answers, however odd, accuse nobody, and do not count toward a block.
inline constexpr int kFewestListAnswers = 3;

struct SittingOnList {
  ListScores observed;
  ListScores expected;  // of a user
  float z = 0;          // both tests together, weighted by what each is expected to show
  float user_z = 0;     // its mean for a user
  float use = 0;        // the posterior chance of being one
  bool is_reference = false;
  // For the sitting's reason.
  float answers = 0;
  float errors = 0;
  float expected_errors = 0;
  float speed_gain = 0;
};

struct Block {
  // By item. It is on the list where prior and evidence add up to more than 0.
  std::vector<float> item_evidence;  // log likelihood ratio
  float item_prior = 0;              // log odds
  std::vector<float> own_evidence;   // by response, its part of its item's evidence; empty for none

  // By item, that it leaked with a wrong answer. Such items never join the list.
  std::vector<float> miskeyed_evidence;

  // What the users show on the list:
  Effect effect;                      // against what their other responses predict
  Effect lead;                        // against honest examinees on the same items
  Effect ease;                        // against their own plain error rate and time on the other items
  std::array<float, 2> user_share{};  // outside the reference, and in it

  std::vector<SittingOnList> sittings;
  Student null;  // of z
  ListScores null_location;
  ListScores null_scale{1, 1};

  bool lists(std::size_t item) const { return item_prior + item_evidence[item] > 0; }
  // NaN where the sitting answered too few of the items.
  double log_p(std::size_t sitting) const;
  double item_log_p(std::size_t item) const;
};

// A block that has this list, on nobody's evidence.
Block block_of_list(const Mask& items, Effect effect, float user_share);

// Tests every sitting on the list. The null is learned from those marked `typical`, less the users.
void judge_sittings(Block& block, const Responses& responses, const ModelOfSitting& model_of,
                    const Mask& typical, const Mask& is_reference = {});
// Its two halves. The first leaves the null as it is, and the second needs no responses.
void test_sittings(Block& block, const Responses& responses, const ModelOfSitting& model_of,
                   const Mask& is_reference = {});
void fit_null(Block& block, const Mask& typical);

// Weighs every item, and the leak's effect, by the users' responses.
void judge_items(Block& block, const Responses& responses, const ModelOfSitting& model_of);

// The log density of a sitting's z if it is a user's.
double user_log_density(const Student& null, const SittingOnList& sitting);

}  // namespace forensics
