// What the array functions and the functions on a registered exam have in common.
#pragma once

#include <array>
#include <optional>

#include "core/persons/known_items.hpp"

#include "pg/bridge/choice.hpp"

namespace forensics::pg {

inline AbilityMethod ability_method(std::string_view name) {
  constexpr std::array<std::string_view, 4> kNames{"eap", "map", "ml", "wle"};
  return choose<AbilityMethod>("method", name, kNames);
}

inline std::int32_t count(std::size_t size) { return static_cast<std::int32_t>(size); }

// Hands the columns of known_item_test, in order, to `emit`.
template <typename Emit>
auto known_item_columns(const KnownItemSplit& split, std::optional<double> cut_score, Emit emit) {
  const KnownItemTests tests = split.tests();
  const SecureOutcome secure = split.secure_outcome();
  const double chance = cut_score ? secure.chance_of_reaching(*cut_score) : kNaN;
  std::optional<bool> passed;
  std::optional<bool> would_pass;
  if (cut_score && secure.answers > 0) passed = secure.observed_share >= *cut_score;
  if (!std::isnan(chance)) would_pass = chance >= 0.5;
  return emit(count(split.known_answers()), count(split.secure_answers()), tests.score_lr, tests.score_score,
              tests.score_wald, tests.time_lr, tests.joint_lr, std::exp(tests.joint_log_p),
              secure.ability.value, secure.ability.standard_error, secure.observed_share, secure.share,
              passed, would_pass, chance);
}

}  // namespace forensics::pg
