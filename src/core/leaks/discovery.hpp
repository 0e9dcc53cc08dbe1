// Finds the leaks in an exam, one after another, when neither their items nor their users are known.
#pragma once

#include "core/leaks/gate.hpp"

namespace forensics {

struct Leak {
  Block block;
  Credentials credentials;
};

struct Discovery {
  std::vector<Leak> leaks;
  // Of what is left once the leaks' responses are set aside.
  HonestModel model;
  Residuals residuals;
};

// Sets aside, in `responses`, each leak's users' responses to its items.
Discovery discover_leaks(Responses& responses, const Mask& is_reference, ScoreModel score_model);

}  // namespace forensics
