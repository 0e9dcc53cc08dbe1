#include "core/monitoring/baseline.hpp"

#include <numeric>

#include "core/common/error.hpp"
#include "core/data/dictionary.hpp"
#include "core/leaks/discovery.hpp"

namespace forensics {
namespace {

constexpr std::int64_t kFewestSittings = 30;
constexpr std::int64_t kAmpleSittings = 250;
// As many as a full analysis learns from at most.
constexpr std::size_t kMostAnswers = 2'000'000;

// A shuffle that depends on neither the ids nor the server.
std::vector<std::uint32_t> shuffled(const Roster& roster) {
  std::vector<std::uint32_t> order(roster.sittings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::uint32_t s) { return scramble(roster.sittings[s].digest); });
  return order;
}

// The reference has up to half of the room.
std::vector<std::uint32_t> draw(const Roster& roster) {
  std::vector<std::uint32_t> drawn;
  const std::vector<std::uint32_t> order = shuffled(roster);
  Mask is_drawn(order.size());
  std::size_t answers = 0;
  for (const bool reference_only : {true, false}) {
    for (const std::uint32_t s : order) {
      const RosterEntry& sitting = roster.sittings[s];
      if (answers >= (reference_only ? kMostAnswers / 2 : kMostAnswers)) break;
      if (sitting.answered == 0 || (reference_only && !sitting.is_reference) || std::exchange(is_drawn[s], 1))
        continue;
      drawn.push_back(s);
      answers += sitting.answered;
    }
  }
  std::ranges::sort(drawn);
  return drawn;
}

// Later sittings are judged by a model that never saw them, so each of these must be too.
void tally_baseline(const Discovery& discovery, const Exam& exam, double last_date, Baseline& baseline) {
  constexpr std::size_t kFolds = 5;
  const Responses& responses = discovery.responses();
  std::vector<ShiftTable> of_reference(responses.item_count);
  std::vector<ShiftTable> of_all(responses.item_count);
  std::vector<std::uint32_t> in_reference(responses.item_count);
  const Mask drawn = draw_sittings(responses, exam.is_reference);
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Mask others = drawn;
    for (std::size_t s = fold; s < others.size(); s += kFolds) others[s] = 0;
    const HonestModel model =
        learn_honest_model(responses, others, discovery.model().score_model, &discovery.model());
    Prediction prediction(model);
    for (std::size_t s = fold; s < others.size(); s += kFolds) {
      prediction.predict(responses, s, {});
      for (std::size_t k = 0; k < prediction.size(); ++k) {
        const std::uint32_t r = responses.begin(s) + k;
        const float z = prediction.times.residual[k] / std::sqrt(prediction.times.variance[k]);
        of_all[responses.item[r]].add(prediction.scores.p[k], responses.score[r], z);
        if (!exam.is_reference[s]) continue;
        of_reference[responses.item[r]].add(prediction.scores.p[k], responses.score[r], z);
        in_reference[responses.item[r]] += responses.answered(r);
      }
    }
  }
  for (std::size_t j = 0; j < responses.item_count; ++j) {
    baseline.items[exam.item_names[j]] = in_reference[j] >= kCoveredCount
                                             ? Baseline::Item{of_reference[j]}
                                             : Baseline::Item{of_all[j], last_date};
  }
}

void keep_sample(std::vector<Excerpt> excerpts, const Discovery& discovery, const Exam& exam,
                 Baseline& baseline) {
  baseline.sample_items = exam.item_names;
  baseline.sample_is_reference = std::ranges::count(exam.is_reference, 1) >= kFewestSittings;
  for (std::size_t s = 0; s < excerpts.size(); ++s) {
    const auto uses = [s](const Leak& leak) { return leak.block.sittings[s].use >= kLikelyUse; };
    if (baseline.sample_is_reference ? !exam.is_reference[s] : std::ranges::any_of(discovery.leaks(), uses))
      continue;
    // Keeping the highest of these is a random draw.
    excerpts[s].suspicion = static_cast<float>(scramble(excerpts[s].digest + 1));
    excerpts[s].number = 0;
    baseline.sample.push_back(std::move(excerpts[s]));
  }
  keep_suspects(baseline.sample, [](const Excerpt& excerpt) { return excerpt.answers.size(); });
}

}  // namespace

bool Baseline::is_outgrown(const Roster& roster) const {
  const auto answering =
      std::ranges::count_if(roster.sittings, [](const RosterEntry& s) { return s.answered > 0; });
  return sittings < kAmpleSittings && answering >= 2 * sittings;
}

Baseline learn_baseline(Feed& feed, double now, const std::function<Calibration(const Exam&)>& calibrate) {
  const Roster& roster = feed.read(-kInfinity);
  const std::vector<std::uint32_t> drawn = draw(roster);
  if (std::ssize(drawn) < kFewestSittings) {
    throw Error(
        ErrorKind::kBadData, "too few sittings to start monitoring",
        concat("There are ", drawn.size(), " with answers, and a baseline needs ", kFewestSittings, "."),
        "Load more responses first.");
  }
  Exam exam = exam_without_responses(roster, drawn);
  exam.item_names = roster.items;
  exam.responses = responses_of(fetch_excerpts(feed, roster, drawn), roster.items.size());
  const Calibration calibration = calibrate(exam);

  std::vector<Excerpt> usable = fetch_excerpts(feed, roster, drawn, freeze(calibration, {}, roster.items));
  Discovery discovery(responses_of(usable, roster.items.size()),
                      has_reference(exam) ? exam.is_reference : Mask(drawn.size()),
                      calibration.options.model);
  discovery.find_leaks();

  Baseline baseline;
  baseline.model = freeze(calibration, discovery.model(), roster.items);
  baseline.sittings = std::ssize(drawn);
  for (const Leak& leak : discovery.leaks())
    baseline.leaks.push_back(
        {.list = list_of(leak.block, roster.items), .log_evidence = leak.credentials.evidence});
  double last_date = -kInfinity;
  for (const RosterEntry& sitting : roster.sittings) {
    if (sitting.taken_at <= now) last_date = std::max(last_date, sitting.taken_at);
  }
  tally_baseline(discovery, exam, last_date, baseline);
  keep_sample(std::move(usable), discovery, exam, baseline);
  return baseline;
}

}  // namespace forensics
