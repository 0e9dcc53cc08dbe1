#include "core/leaks/gate.hpp"

#include "core/leaks/search.hpp"

namespace forensics {
namespace {

// A likelihood ratio of 1,000 turns up by chance at most once in 1,000 times.
constexpr double kConvincing = 6.908;
// Errors and time together fall to a third.
constexpr double kLeastStrength = 1.0986;
// Fewer people, or items, cannot vouch for one another.
constexpr double kFewestUsers = 2.5;
constexpr std::size_t kFewestItems = 3;
// The items on one passage or case go together for honest people too. Only a reference can rule that out.
constexpr std::size_t kLongestTestlet = 7;
// A block that is at least a third as common in the reference is taken to be part of honest behaviour.
constexpr double kMostInReference = 1.0 / 3;
// A larger group may be the ordinary examinees, and the rest the ones who gave up or lacked a subject. It
// must find its items plainly easy, and errors and time must fall to a quarter.
constexpr double kLargestMinority = 0.25;
constexpr double kLeastMajorityStrength = 1.3863;
// The others must be enough to learn honest behaviour from.
constexpr double kFewestHonest = 20;

double log_mixture(double share, double user_log_density, double honest_log_density) {
  return log_add(std::log(share) + user_log_density, std::log1p(-share) + honest_log_density);
}

// -log of (the share of the wrong answers that remains) x (the share of the time that remains).
double size_of(Effect effect) { return effect.speed_gain - std::log(std::max(1.0 - effect.recall, 0.01)); }

// A trade of time for accuracy, either way, is no leak.
double strength_of(Effect effect) {
  constexpr double kSlack = 0.1;  // for the noise in an effect that is truly 0
  return effect.recall < -kSlack || effect.speed_gain < -kSlack ? 0 : size_of(effect);
}

double binomial_log_likelihood(double hits, double trials) {
  const auto term = [trials](double count) { return count > 0 ? count * std::log(count / trials) : 0; };
  return term(hits) + term(trials - hits);
}

}  // namespace

bool Credentials::is_new() const { return novelty > kConvincing && reference_share < monitored_share; }

bool Credentials::is_promising() const {
  return evidence > 0 && separation > 0 && strength >= kLeastStrength / 2;
}

bool Credentials::is_leak() const {
  const bool is_strong = monitored_share <= kLargestMinority
                             ? strength >= kLeastStrength && lead >= kLeastStrength
                             : std::min({strength, lead, ease}) >= kLeastMajorityStrength;
  return evidence > kConvincing && separation > kConvincing && is_strong &&
         reference_share <= kMostInReference * monitored_share && users >= kFewestUsers &&
         honest >= kFewestHonest && items >= (is_new() ? kFewestItems : kLongestTestlet + 1);
}

Credentials credentials_of(const Block& block, const Mask& typical) {
  Credentials credentials{
      .strength = strength_of(block.effect), .lead = strength_of(block.lead), .ease = size_of(block.ease)};
  for (std::size_t j = 0; j < block.item_evidence.size(); ++j) credentials.items += block.lists(j);

  std::vector<WeightedValue> all;
  std::array<double, 2> users{};
  std::array<double, 2> sittings{};
  for (std::size_t s = 0; s < block.sittings.size(); ++s) {
    const SittingOnList& sitting = block.sittings[s];
    if (sitting.user_z <= 0) continue;
    if (typical[s]) all.push_back({sitting.z, 1});
    users[sitting.is_reference] += sitting.use;
    sittings[sitting.is_reference] += 1;
  }
  credentials.users = users[0] + users[1];
  credentials.honest = sittings[0] + sittings[1] - credentials.users;
  credentials.monitored_share = users[0] / std::max(sittings[0], 1.0);
  credentials.reference_share = users[1] / std::max(sittings[1], 1.0);
  credentials.novelty = binomial_log_likelihood(users[0], sittings[0]) +
                        binomial_log_likelihood(users[1], sittings[1]) -
                        binomial_log_likelihood(credentials.users, sittings[0] + sittings[1]);

  const Student one_kind = fit_student(all, 1);
  // Only a reference with nobody in the tail can vouch for the tail being a normal one.
  constexpr double kAsGoodAsNormal = 1000;
  const Student nearly_normal(block.null.location, block.null.scale,
                              credentials.is_new() ? kAsGoodAsNormal : Student::kCautiousTail);
  credentials.evidence = -naming_cost(credentials.items, block.item_evidence.size());
  for (const SittingOnList& sitting : block.sittings) {
    if (sitting.user_z <= 0) continue;
    const double share = block.user_share[sitting.is_reference];
    credentials.evidence += log_mixture(
        share, user_log_density(nearly_normal, sitting) - nearly_normal.log_density(sitting.z), 0);
    credentials.separation +=
        log_mixture(share, user_log_density(block.null, sitting), block.null.log_density(sitting.z)) -
        one_kind.log_density(sitting.z);
  }
  return credentials;
}

}  // namespace forensics
