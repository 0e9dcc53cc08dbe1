#include "core/monitoring/survey.hpp"

#include "core/honest/usable.hpp"
#include "core/leaks/search.hpp"
#include "core/monitoring/archive.hpp"
#include "core/monitoring/shared_answers.hpp"

namespace forensics {
namespace {

class Surveyor {
 public:
  Surveyor(const LoadedExam& loaded, double from, const Plan& plan)
      : loaded_(loaded),
        exam_(loaded.exam),
        plan_(plan),
        assigned_(exam_.responses.sitting_count()),
        is_user_(assigned_.size()) {
    const std::vector<std::uint32_t> listed = sittings_since(exam_, from);
    if (listed.size() != plan.sittings.size() || plan.monitored_after.size() != plan.items.size())
      reject_change();
    for (std::size_t k = 0; k < listed.size(); ++k) {
      assigned_[listed[k]] = plan.sittings[k];
      if (plan.sittings[k].role != Role::kSkipped) sittings_.push_back(listed[k]);
    }
    auto place = plan.items.begin();
    for (const std::string& name : exam_.item_names) {
      place = std::find(place, plan.items.end(), name);
      if (place == plan.items.end()) reject_change();
      places_.push_back(place - plan.items.begin());
    }
  }

  Survey run() && {
    const Calibration calibration = plan_.model.calibration_of(exam_.item_names);
    if (plan_.task == Task::kRapidMargins) return margins_of(calibration);
    if (sittings_.empty()) return {};
    if (plan_.task == Task::kRawExcerpts) return excerpts_of(exam_.responses);
    responses_ = usable_responses(exam_, calibration, planned_margins());
    if (plan_.task == Task::kUsableExcerpts) return excerpts_of(responses_);

    survey_.items.resize(plan_.task == Task::kEverything ? plan_.items.size() : 0);
    set_aside_retired();
    model_ = plan_.model.honest_model_of(exam_.item_names);
    for (const std::uint32_t s : sittings_) survey_.sittings.push_back({.number = assigned_[s].number});
    for (std::uint32_t list = 0; list < plan_.lists.size(); ++list) test_list(list);
    if (plan_.task == Task::kLists) return std::move(survey_);

    const Residuals residuals = compute_residuals(model_, responses_);
    for (std::size_t k = 0; k < sittings_.size(); ++k) tally(sittings_[k], residuals, survey_.sittings[k]);
    pick_suspects(residuals);
    find_shared_answers(exam_, residuals.z, plan_, assigned_, is_user_, places_, survey_);
    return std::move(survey_);
  }

 private:
  [[noreturn]] static void reject_change() {
    reject_archive("It does not fit the rows that the server holds.");
  }

  Survey margins_of(const Calibration& calibration) {
    survey_.items.resize(plan_.items.size());
    const std::vector<std::int64_t> margins = rapid_margins(exam_, calibration);
    for (std::size_t j = 0; j < margins.size(); ++j) survey_.items[places_[j]].rapid_margin = margins[j];
    return std::move(survey_);
  }

  std::vector<std::int64_t> planned_margins() const {
    if (plan_.rapid_margins.empty()) return {};
    if (plan_.rapid_margins.size() != plan_.items.size()) reject_change();
    std::vector<std::int64_t> margins(places_.size());
    for (std::size_t j = 0; j < margins.size(); ++j) margins[j] = plan_.rapid_margins[places_[j]];
    return margins;
  }

  Survey excerpts_of(const Responses& responses) {
    for (const std::uint32_t s : sittings_) {
      survey_.excerpts.push_back(
          {assigned_[s].number, loaded_.sitting_digests[s], 0, answers_of(responses, s, places_)});
    }
    return std::move(survey_);
  }

  void set_aside_retired() {
    if (plan_.retired_at.empty()) return;
    std::vector<double> retired_at;
    for (const std::string& name : exam_.item_names)
      retired_at.push_back(plan_.retired_at.contains(name) ? plan_.retired_at.at(name) : kInfinity);
    for (const std::uint32_t s : sittings_) {
      poll_interrupt(s);
      for (auto r = responses_.begin(s); r < responses_.end(s); ++r) {
        if (!(exam_.taken_at[s] > retired_at[responses_.item[r]])) continue;
        responses_.set_aside(r);
        if (!survey_.items.empty()) ++survey_.items[places_[responses_.item[r]]].after_retirement;
      }
    }
  }

  // Later lists and the other tests do not see what this list explains.
  void test_list(std::uint32_t list) {
    Block block = plan_.lists[list].block_of(exam_.item_names);
    test_sittings(block, responses_, [this](std::size_t) -> const HonestModel& { return model_; });
    if (plan_.task == Task::kEverything) add_gains(list, block);
    for (std::size_t k = 0; k < sittings_.size(); ++k) {
      const std::uint32_t s = sittings_[k];
      survey_.sittings[k].on_lists.push_back(block.sittings[s]);
      if (block.sittings[s].use < kLikelyUse) continue;
      is_user_[s] = 1;
      for (auto r = responses_.begin(s); r < responses_.end(s); ++r) {
        if (block.lists(responses_.item[r])) responses_.set_aside(r);
      }
    }
  }

  void add_gains(std::uint32_t list, Block block) {
    // The baseline's own error is allowed for when the gains of all servers are added up, and not here.
    HonestModel exact = model_;
    for (ItemScoreModel& item : exact.scores.items) item.answers = std::numeric_limits<float>::max();
    judge_items(block, responses_, [&](std::size_t) -> const HonestModel& { return exact; });

    std::map<std::pair<std::int32_t, std::uint32_t>, ItemGain> gains;
    for (const std::uint32_t s : sittings_) {
      poll_interrupt(s);
      for (auto r = responses_.begin(s); r < responses_.end(s); ++r) {
        if (block.own_evidence[r] == 0) continue;
        const ItemGain first{list, assigned_[s].day, places_[responses_.item[r]]};
        ItemGain& gain = gains.try_emplace({first.day, first.item}, first).first->second;
        gain.log_ratio += block.own_evidence[r];
        gain.users += block.sittings[s].use;
      }
    }
    for (const auto& [key, gain] : gains) survey_.gains.push_back(gain);
  }

  void tally(std::uint32_t s, const Residuals& residuals, SittingSummary& summary) {
    poll_interrupt(s);
    const Assignment& assigned = assigned_[s];
    const bool is_monitored = assigned.is_recent && !exam_.is_reference[s] && !is_user_[s];
    const double taken_at = std::fmin(exam_.taken_at[s], kInfinity);
    summary.pace = residuals.pace[s];
    for (auto r = responses_.begin(s); r < responses_.end(s); ++r) {
      const std::uint32_t item = places_[responses_.item[r]];
      ItemTotals& totals =
          assigned.role == Role::kOpen ? survey_.items[item].open : survey_.items[item].settling;
      totals.answered += exam_.responses.answered(r);
      totals.correct += exam_.responses.score[r] == 1;
      summary.comparable += !std::isnan(residuals.p[r]);
      if (is_monitored && taken_at > plan_.monitored_after[item])
        totals.shift.add(residuals.p[r], responses_.score[r], residuals.z[r]);
    }
  }

  void pick_suspects(const Residuals& residuals) {
    const std::vector<float> log_ratios = suspicion(responses_, residuals);
    std::vector<Excerpt>& suspects = survey_.excerpts;
    // A server's own numbers are in the same order as the roster's.
    for (const std::uint32_t s : sittings_) {
      if (!exam_.is_reference[s] && !is_user_[s] && std::isfinite(log_ratios[s]))
        suspects.push_back({s, loaded_.sitting_digests[s], log_ratios[s], {}});
    }
    keep_suspects(suspects, [&](Excerpt& suspect) {
      suspect.answers = answers_of(responses_, suspect.number, places_);
      suspect.number = assigned_[suspect.number].number;
      return suspect.answers.size();
    });
  }

  const LoadedExam& loaded_;
  const Exam& exam_;
  const Plan& plan_;
  std::vector<Assignment> assigned_;     // by sitting
  Mask is_user_;                         // likewise
  std::vector<std::uint32_t> sittings_;  // those not skipped
  std::vector<std::uint32_t> places_;    // by item, its number in the plan
  Responses responses_;
  HonestModel model_;
  Survey survey_;
};

}  // namespace

Survey survey(const LoadedExam& loaded, double from, const Plan& plan) {
  return Surveyor(loaded, from, plan).run();
}

}  // namespace forensics
