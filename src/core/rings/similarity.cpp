#include "core/rings/similarity.hpp"

#include "core/common/error.hpp"
#include "core/rings/honest_options.hpp"
#include "core/rings/lines.hpp"

namespace forensics {

Similarity detect_similarity(const Exam& exam, const Calibration& calibration,
                             const SimilarityOptions& options, Findings& findings) {
  const OptionCoding coding = options.model != nullptr ? options.model->coding : code_options(exam.responses);
  const Answers answers(exam, coding, calibration.items);
  std::vector<Traits> abilities = abilities_as_traits(exam.responses, calibration);
  const OptionModel model =
      options.model != nullptr ? *options.model : learn_option_model(answers, coding, abilities);
  const FittedAnswers fitted = apply_option_model(model, answers, std::move(abilities));
  const TimeProfiles times(options.time_residuals);

  PairResults pairs = compare_pairs(fitted, {.times = times, .is_new = options.is_new});
  findings.sittings.push_back(pair_line(answers, calibration, pairs));
  Similarity similarity;
  similarity.pairs_compared = pairs.pair_count;
  similarity.pairs = std::move(pairs.listed);
  if (!pairs.note.empty())
    findings.note_limit("too many sittings to compare all pairs", answers.sitting_count(), pairs.note);
  if (pairs.significant_count > kMostListedPairs) {
    findings.note_limit("too many similar pairs to list", pairs.significant_count,
                        concat("There are at least this many; ", kMostListedPairs, " are listed."));
  }
  if (!answers.has_options()) return similarity;

  // A monitor searches again with each batch, so each search gets the batch's share of the effort.
  constexpr double kLeastEffort = 0.1;
  const double new_share =
      1 - static_cast<double>(std::ranges::count(options.is_new, 0)) / answers.sitting_count();
  const auto is_passed_over = [&](std::uint32_t s) {
    return !options.is_passed_over.empty() && options.is_passed_over[s];
  };
  std::vector<std::uint32_t> candidates = answers.answering_sittings();
  std::erase_if(candidates, is_passed_over);
  std::erase_if(pairs.seeds,
                [&](const Seed& seed) { return is_passed_over(seed.first) || is_passed_over(seed.second); });
  const RingSearch search =
      search_rings(fitted, pairs.seeds, std::move(candidates), std::max(new_share, kLeastEffort));
  if (search.rings.size() == kMostRings) {
    findings.note_limit("too many rings", kMostRings, "The search stopped at this many.");
  }
  findings.sittings.push_back(ring_line(fitted, times, search, similarity.rings));
  if (!search.rings.empty()) findings.items.push_back(ring_item_line(fitted, calibration.items, search));
  if (!options.keys.empty()) findings.sittings.push_back(key_line(fitted, options.keys, similarity.keys));
  return similarity;
}

}  // namespace forensics
