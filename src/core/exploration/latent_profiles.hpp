// Latent profiles: a mixture of normals with a mean for each profile and one covariance for all, which is
// diagonal apart from a few factors. Without the factors, profiles of zRTs only cut the range of speed in
// pieces. Gaps are left out of the likelihood.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/exploration/case_matrix.hpp"

namespace forensics {

struct ProfileOptions {
  int profiles = 2;
  std::optional<double> base_rate{};  // the first profile's share, when it is known
  // By default speed and three more, as real exams have, but only one for every 100 cases and 5 variables.
  std::optional<int> factors{};
  std::uint64_t seed = 1;
};

struct Profile {
  double share = 0;
  std::vector<double> means;          // by column
  std::vector<double> probabilities;  // by row
};

struct LatentProfiles {
  std::vector<Profile> profiles;  // in rising order of their means: of zRTs, the fastest first
  std::vector<double> variances;  // within a profile, by column
  double log_likelihood = 0;
  double bic = 0;
  bool converged = false;
};

LatentProfiles latent_profiles(CaseMatrix cases, const ProfileOptions& options);

}  // namespace forensics
