#include <algorithm>

#include "pg/similarity/store_similarity.hpp"
#include "pg/workflow/store_verdicts.hpp"

namespace forensics::pg {
namespace {

void store_pairs(const Run& run, const Similarity& similarity) {
  const std::vector<SimilarPair>& pairs = similarity.pairs;
  const auto corrected = [&](double log_p) {
    return std::min(0.0, log_p + std::log(similarity.pairs_compared));
  };
  // In the order of the real ids, the two sides would give them away.
  const auto ids = [&](std::size_t k) {
    return std::minmax(run.sitting_ids[pairs[k].first], run.sitting_ids[pairs[k].second]);
  };
  run.table("found_pairs", pairs.size())
      .constant("pairs_compared", static_cast<std::int64_t>(similarity.pairs_compared))
      .column("first_sitting_id", [&](std::size_t k) { return ids(k).first; })
      .column("second_sitting_id", [&](std::size_t k) { return ids(k).second; })
      .column("common_items", [&](std::size_t k) { return pairs[k].common_items; })
      .column("same_correct", [&](std::size_t k) { return pairs[k].same_right; })
      .column("same_incorrect", [&](std::size_t k) { return pairs[k].same_wrong; })
      .column("expected_matches", [&](std::size_t k) { return pairs[k].expected_matches; })
      .column("omega", [&](std::size_t k) { return pairs[k].omega; })
      .column("gbt_p_value", [&](std::size_t k) { return p_value_of(pairs[k].gbt_log_p); })
      .column("m4_p_value", [&](std::size_t k) { return pairs[k].m4_p_value; })
      .column("time_p_value", [&](std::size_t k) { return p_value_of(pairs[k].time_log_p); })
      .column("p_value", [&](std::size_t k) { return p_value_of(corrected(pairs[k].log_p)); })
      .column("schooled_p_value",
              [&](std::size_t k) { return p_value_of(corrected(pairs[k].schooled_log_p)); })
      .column("evidence", [&](std::size_t k) { return evidence_of(corrected(pairs[k].log_p)); })
      .insert();
}

// The columns that a ring's key and a leaked key share.
TableWriter score_table(const std::string& name, const Run& run, const std::vector<std::int64_t>& sitting_ids,
                        const std::vector<KeyScore>& scores) {
  const auto count = [&scores](std::uint32_t KeyScore::*field) {
    return [&scores, field](std::size_t k) {
      return std::isnan(scores[k].log_p) ? std::nullopt : std::optional(scores[k].*field);
    };
  };
  return run.table(name, scores.size())
      .column("sitting_id", sitting_ids)
      .column("entries", count(&KeyScore::entries))
      .column("matches", count(&KeyScore::matches))
      .column("wrong_entries", count(&KeyScore::wrong_entries))
      .column("wrong_matches", count(&KeyScore::wrong_matches))
      .column("answer_z", [&scores](std::size_t k) { return scores[k].answer_z; })
      .column("p_value", [&scores](std::size_t k) { return p_value_of(scores[k].log_p); })
      .order_by(sitting_ids);
}

void store_ring(const Run& run, const Exam& exam, std::size_t number, const Ring& ring) {
  run.table("found_rings", 1)
      .constant("ring", number)
      .constant("members", std::ranges::count_if(ring.sittings, &RingSitting::is_member))
      .constant("key_entries", ring.key.size())
      .constant("wrong_entries", std::ranges::count(ring.key, false, &KeyEntry::is_right))
      .constant("use_rate", ring.use_rate)
      .constant("p_value", p_value_of(ring.log_p))
      .constant("evidence", evidence_of(ring.log_p))
      .constant("evidence_over_schooling", evidence_of(-ring.log_odds_over_schooling))
      .insert();

  std::vector<std::int64_t> ids;
  std::vector<KeyScore> scores;
  for (const RingSitting& row : ring.sittings) {
    ids.push_back(run.sitting_ids[row.sitting]);
    scores.push_back(row.score);
  }
  score_table("found_ring_sittings", run, ids, scores)
      .constant("ring", number)
      .column("is_member", [&](std::size_t k) { return ring.sittings[k].is_member; })
      .column("time_z", [&](std::size_t k) { return scores[k].time_z; })
      .insert();

  const std::vector<KeyEntry>& key = ring.key;
  run.table("found_ring_keys", key.size())
      .constant("ring", number)
      .column("item", [&](std::size_t k) { return exam.item_names[key[k].item]; })
      .column("choice",
              [&](std::size_t k) {
                return key[k].option == kNoChoice
                           ? std::nullopt
                           : std::optional(exam.option_names[key[k].item][key[k].option]);
              })
      .column("is_correct", [&](std::size_t k) { return key[k].is_right; })
      .column("probability", [&](std::size_t k) { return key[k].probability; })
      .column("members_answering", [&](std::size_t k) { return key[k].answered; })
      .column("members_choosing", [&](std::size_t k) { return key[k].chosen; })
      .column("popularity", [&](std::size_t k) { return key[k].popularity; })
      .insert();
}

}  // namespace

void store_similarity(const Run& run, const Exam& exam, const Similarity& similarity) {
  store_pairs(run, similarity);
  for (std::size_t k = 0; k < similarity.rings.size(); ++k) store_ring(run, exam, k + 1, similarity.rings[k]);
  for (const KeyResults& key : similarity.keys) {
    score_table("key_scores", run, run.sitting_ids, key.scores).constant("key_name", key.name).insert();
  }
}

}  // namespace forensics::pg
