// Latent profiles: a mixture of normals in which each profile has its own mean of each variable, and all
// share that variable's variance. Gaps are left out of the likelihood.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

struct ProfileOptions {
  int profiles = 2;
  std::optional<double> base_rate{};  // the first profile's share, when it is known
  std::uint64_t seed = 1;
};

struct Profile {
  double share = 0;
  std::vector<double> means;          // by column; NaN where no member has a value
  std::vector<double> probabilities;  // by row
};

struct LatentProfiles {
  std::vector<Profile> profiles;  // in rising order of their values: of zRTs, the fastest first
  std::vector<double> variances;  // by column
  double log_likelihood = 0;
  double bic = 0;
  bool converged = false;
};

LatentProfiles latent_profiles(CaseMatrix cases, const ProfileOptions& options);

}  // namespace forensics
