// The detector for shared answers: similar pairs, rings, and keys that the programme supplies.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/evidence.hpp"
#include "core/calibration/calibration.hpp"
#include "core/data/exam.hpp"
#include "core/rings/key_score.hpp"
#include "core/similarity/similar_pair.hpp"

namespace forensics {

struct OptionModel;

// A key found outside the exam, errors and all.
struct SuppliedKey {
  std::string name;
  std::vector<std::uint8_t> options;  // by item; kNoChoice where it has no entry
};

struct SimilarityOptions {
  // By response: standardised log times with pace and the honest factors taken out. May be empty.
  std::span<const float> time_residuals{};
  std::span<const SuppliedKey> keys{};

  // For a monitor: a model from learn_option_model on the same items and options, and the sittings that are
  // new. Pairs of old sittings are then not compared.
  const OptionModel* model = nullptr;
  Mask is_new{};
  // Also for a monitor: sittings that no ring is sought among. They are still tested on any that is found.
  Mask is_passed_over{};
};

struct KeyEntry {
  std::uint32_t item;
  std::uint8_t option;
  bool is_right;
  double probability;      // that the key has this entry
  std::uint32_t answered;  // by the members
  std::uint32_t chosen;
  double popularity;  // among all sittings
};

struct RingSitting {
  std::uint32_t sitting;
  bool is_member;  // otherwise it only scores high on the key
  KeyScore score;
};

struct Ring {
  double log_p;  // allows for the search
  double log_odds_over_schooling;
  double use_rate;
  std::vector<KeyEntry> key;
  std::vector<RingSitting> sittings;
};

struct KeyResults {
  std::string name;
  std::vector<KeyScore> scores;  // by sitting
};

struct Similarity {
  double pairs_compared = 0;
  std::vector<SimilarPair> pairs;  // the closest first
  std::vector<Ring> rings;         // the strongest first
  std::vector<KeyResults> keys;
};

// Adds to `findings` the line `pair` and, where there are options, the lines `ring` and (given any) `key`.
// A ring adds the line `ring` on items.
Similarity detect_similarity(const Exam& exam, const Calibration& calibration,
                             const SimilarityOptions& options, Findings& findings);

}  // namespace forensics
