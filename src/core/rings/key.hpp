// A key that a group may share, and the evidence for it.
//
// A key has an entry for some items, right or wrong. A member takes each entry with probability `use_rate`
// and otherwise answers as the option model says. The key is unknown, so it is summed out item by item.
#pragma once

#include <optional>

#include "core/similarity/traits.hpp"

namespace forensics {

// An account of why a group's answers are alike. Its prior is even over the covers and error rates.
struct KeyHypothesis {
  double use_rate;
  double wrong_use_rate;                // of wrong entries; under a key it is the same
  std::span<const double> covers;       // shares of the items that have an entry
  std::span<const double> error_rates;  // shares of the entries that are wrong

  double use_rate_of(std::size_t code) const { return code == kRight ? use_rate : wrong_use_rate; }
};

struct Key {
  // With no entries.
  explicit Key(const OptionModel& model);
  Key() = default;

  std::vector<float> belief;  // by option: the probability that it is the key's entry
  std::vector<float> taken;   // by option: the probability that a user takes it from the key
  std::vector<float> own;     // by item: the probability that a user takes nothing
  // Of the members' answers, against their working independently with the same traits.
  double log_bayes_factor = 0;
};

// The code of the item's entry, if the key more likely than not has that entry.
std::optional<std::uint8_t> entry_of(const OptionModel& model, const Key& key, std::size_t item);

// By response, from the sitting's first: the probability that a user who gave this answer took it from the
// key. `chances` are those of giving the answers unaided.
std::vector<float> chances_taken(const FittedAnswers& fitted, const Key& key, std::size_t sitting,
                                 std::span<const float> chances);

// A sitting as a user of a key. What the key explains is no longer put down to its traits.
struct KeyUser {
  // With the traits that it has as an honest sitting.
  KeyUser(const FittedAnswers& fitted, std::uint32_t sitting);

  // One EM step: fits the traits to the answers that probably did not come from the key.
  void discount(const FittedAnswers& fitted, const Key& key);
  // The log likelihood ratio of its using the key, against its being honest.
  double gain(const FittedAnswers& fitted, const Key& key) const;

  std::uint32_t sitting;
  Traits traits;
  std::vector<float> chances;  // of its answers under these traits, from its first response on
  double log_loss = 0;         // their log posterior less that of the honest traits
};

// KeyUser::gain with the honest traits, which is cheap enough to ask of every sitting.
double quick_gain(const FittedAnswers& fitted, const Key& key, std::size_t sitting);

// What a group's answers say of each option.
class KeyTally {
 public:
  KeyTally(const FittedAnswers& fitted, const KeyHypothesis& hypothesis, std::span<const KeyUser> users);

  // The key under the likeliest cover and error rate, whose choice its Bayes factor pays for.
  Key key() const;
  Key key_without(const KeyUser& user) const;

 private:
  void add(const KeyUser& user, int sign);

  const FittedAnswers& fitted_;
  KeyHypothesis hypothesis_;
  std::vector<int> answered_;    // by item
  std::vector<double> support_;  // by option: its choosers' log likelihood ratios, over those of the others
};

}  // namespace forensics
