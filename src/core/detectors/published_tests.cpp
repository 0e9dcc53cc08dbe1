#include "core/detectors/published_tests.hpp"

#include <numeric>

#include "core/calibration/speed.hpp"
#include "core/common/interrupt.hpp"
#include "core/honest/score_predictor.hpp"
#include "core/statistics/item_compromise.hpp"

namespace forensics {
namespace {

// One item's responses. Those without a time count in the response-only test alone.
struct Window {
  std::vector<float> timed_p;
  std::vector<float> untimed_p;
  ItemTally tally;
  double correct = 0;
};

PublishedTests test(const Window& window) {
  std::vector<double> p(window.timed_p.begin(), window.timed_p.end());
  PublishedTests tests;
  if (!p.empty()) {
    const ItemTally& tally = window.tally;
    tests.fast_correct = tally.fast_correct;
    tests.expected_fast_correct = tally.levels.rt_level * std::reduce(p.begin(), p.end());
    tests.combined_log_p =
        CompoundBinomial(p, tally.levels.rt_level).upper_tail(std::llround(tally.fast_correct)).log;
    tests.time_log_p = time_test(tally, std::ssize(p)).p.log;
  }
  p.insert(p.end(), window.untimed_p.begin(), window.untimed_p.end());
  if (p.empty()) return tests;
  tests.n = std::ssize(p);
  tests.correct = window.correct;
  tests.expected_correct = std::reduce(p.begin(), p.end());
  tests.response_log_p = compound_binomial_log_tail(std::llround(window.correct), p);
  return tests;
}

}  // namespace

std::vector<PublishedTests> published_tests(const Responses& responses, const Mask& is_reference,
                                            const Calibration& calibration, const Mask& flagged) {
  Mask secure;
  for (const bool is_flagged : flagged) secure.push_back(!is_flagged);
  const ScoreCurves curves = curves_of(calibration);
  std::vector<Window> windows(responses.item_count);
  // Otherwise every item's vector would double at the same sitting.
  for (Window& window : windows) window.timed_p.reserve(responses.size() / responses.item_count);
  ScorePredictor prediction(curves);
  for (std::size_t s = 0; s < responses.sitting_count(); ++s) {
    poll_interrupt(s);
    if (is_reference[s]) continue;
    prediction.predict(responses, s, flagged);
    const Estimate speed = TimePattern(responses, s, calibration.items, secure).speed();
    const double variance = speed.standard_error * speed.standard_error;
    for (auto r = responses.begin(s); r < responses.end(s); ++r) {
      const float p = prediction.p[r - responses.begin(s)];
      if (std::isnan(p)) continue;
      const std::uint32_t j = responses.item[r];
      const ItemParameters& item = calibration.items[j];
      // Leaving a time out of equation 7 divides its residual by the share of the weight that remains.
      const double remaining =
          flagged[j] ? 1 : 1 - item.time_discrimination * item.time_discrimination * variance;
      const double residual = item.time_residual(responses.log_time[r], speed.value) / remaining;
      const bool timed = !std::isnan(residual) && remaining > 1e-9;
      Window& window = windows[j];
      window.correct += responses.score[r];
      (timed ? window.timed_p : window.untimed_p).push_back(p);
      if (timed) window.tally.add(responses.score[r] == 1, residual);
    }
  }
  std::vector<PublishedTests> tests;
  for (const Window& window : windows) {
    poll_interrupt();
    tests.push_back(test(window));
  }
  return tests;
}

}  // namespace forensics
