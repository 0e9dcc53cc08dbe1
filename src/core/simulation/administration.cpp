#include "core/simulation/administration.hpp"

#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"

namespace forensics {
namespace {

constexpr double kFactorAbilityCorrelation = 0.5;  // of the first time factor
constexpr double kRapidGuessRate = 0.3;            // of a rapid guesser's responses
constexpr double kLogGuessTime = 1;                // about three seconds
constexpr double kHurrySpeedGain = 0.7;            // half the time
constexpr double kHurryAbilityLoss = 0.5;
constexpr double kMemoryRate = 0.5;  // of the items that a retaker saw before
constexpr double kMemorySpeedGain = 0.6;
constexpr double kMemoryAbilityGain = 2;  // they have looked the answer up
constexpr double kMisconceptionAbilityLoss = 0.5;
constexpr double kMisconceptionPull = 0.7;  // the share of wrong answers that it takes
constexpr std::size_t kAdaptiveCandidates = 12;

// Chooses a sitting's items. An adaptive form takes the most informative of a few drawn at random, which
// limits exposure.
class ItemSelector {
 public:
  ItemSelector(const ExamDesign& design, std::span<const TrueItem> items)
      : design_(design), items_(items), order_(items.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::uint32_t next(Random& random) {
    const std::size_t position = swaps_.size();
    const auto draw = [&] { return position + random.index(order_.size() - position); };
    std::size_t best = design_.form == Form::kFixed && !design_.shuffled ? position : draw();
    if (design_.form == Form::kAdaptive) {
      double most = information(order_[best]);
      for (std::size_t k = 1; k < kAdaptiveCandidates; ++k) {
        const std::size_t candidate = draw();
        const double offered = information(order_[candidate]);
        if (offered > most) std::tie(best, most) = std::pair(candidate, offered);
      }
    }
    std::swap(order_[position], order_[swaps_.emplace_back(best)]);
    return order_[position];
  }

  // One Newton step on a normal posterior of ability.
  void observe(std::uint32_t item, bool correct) {
    if (design_.form != Form::kAdaptive) return;
    const ItemParameters& parameters = items_[item].parameters;
    precision_ += information(item);
    ability_ += parameters.discrimination * (correct - parameters.p_correct(ability_)) / precision_;
  }

  // Undoes the swaps, so that a sitting's items do not depend on the sittings before it.
  void restart() {
    for (; !swaps_.empty(); swaps_.pop_back()) std::swap(order_[swaps_.size() - 1], order_[swaps_.back()]);
    ability_ = 0;
    precision_ = 1;
  }

 private:
  double information(std::uint32_t item) const {
    const ItemParameters& parameters = items_[item].parameters;
    const double p = parameters.p_correct(ability_);
    return parameters.discrimination * parameters.discrimination * p * (1 - p);
  }

  const ExamDesign& design_;
  std::span<const TrueItem> items_;
  std::vector<std::uint32_t> order_;
  std::vector<std::size_t> swaps_;
  double ability_ = 0;
  double precision_ = 1;
};

// A person in the course of one sitting.
class Respondent {
 public:
  Respondent(const ExamDesign& design, const TrueSitting& sitting, Random& random)
      : design_(design),
        sitting_(sitting),
        random_(random),
        time_spread_(std::exp(random.normal(0, design.time_spread_sd))),
        rush_from_(design.length() * random.uniform(0.7, 0.9)) {
    for (int factor = 0; factor < design.time_factors; ++factor) {
      factors_.push_back(factor ? random.normal()
                                : random.correlated_normal(sitting.ability, kFactorAbilityCorrelation));
    }
  }

  SimulatedResponse respond(std::uint32_t index, const TrueItem& item, std::uint16_t position, bool seen) {
    SimulatedResponse response{
        .item = index, .position = position, .behaviour = behave(item, position, seen)};
    switch (response.behaviour) {
      case Behaviour::kGuess:
        response.choice = random_.index(design_.options);
        response.log_time = random_.normal(kLogGuessTime, 0.4);
        break;
      case Behaviour::kPreknowledge:
        work(item, 0, design_.leaks[item.leak].speed_gain, response);
        response.choice = item.leaked_answer;
        break;
      case Behaviour::kHurry:
        work(item, -kHurryAbilityLoss, kHurrySpeedGain, response);
        break;
      case Behaviour::kMemory:
        work(item, kMemoryAbilityGain, kMemorySpeedGain, response);
        break;
      case Behaviour::kRegular:
        work(item, 0, 0, response);
        break;
      case Behaviour::kOmit:
        return response;
    }
    response.correct = response.choice == item.key;
    return response;
  }

 private:
  bool happens(double rate) { return rate > 0 && random_.chance(rate); }

  Behaviour behave(const TrueItem& item, int position, bool seen) {
    const bool knows = item.leak != kNoLeak && item.leak == sitting_.leak;
    if (knows && happens(design_.leaks[item.leak].recall)) return Behaviour::kPreknowledge;
    if (happens(design_.omit_rate)) return Behaviour::kOmit;
    if (sitting_.end_guesser && position >= rush_from_) return Behaviour::kGuess;
    if (sitting_.rapid_guesser && happens(kRapidGuessRate)) return Behaviour::kGuess;
    if (seen && happens(kMemoryRate)) return Behaviour::kMemory;
    return sitting_.end_hurrier && position >= rush_from_ ? Behaviour::kHurry : Behaviour::kRegular;
  }

  // The wrong option that the sitting's school favours, if any. A hash stands in for a table of them.
  std::optional<std::uint8_t> misconception(std::uint32_t index, const TrueItem& item) const {
    if (design_.misconceptions == 0) return std::nullopt;
    const std::uint64_t cell = std::uint64_t{sitting_.school} * design_.items + index;
    const std::uint64_t hash = stream_seed(design_.seed, Stream::kSchools, cell);
    if (static_cast<double>(hash >> 32) * 0x1p-32 >= design_.misconceptions) return std::nullopt;
    return (item.key + 1 + static_cast<std::uint32_t>(hash) % (design_.options - 1)) % design_.options;
  }

  std::uint8_t distractor(const TrueItem& item) {
    double left = random_.uniform();
    int option = item.key;
    for (int step = 1; step < design_.options && left >= 0; ++step) {
      option = (item.key + step) % design_.options;
      left -= item.option_appeal[option];
    }
    return option;
  }

  void work(const TrueItem& item, double ability_gain, double speed_gain, SimulatedResponse& response) {
    const auto favourite = misconception(response.item, item);
    const double p = item.parameters.p_correct(sitting_.ability + ability_gain -
                                               (favourite ? kMisconceptionAbilityLoss : 0));
    const bool correct = random_.chance(p);
    response.choice = item.key;
    if (!correct) response.choice = favourite && happens(kMisconceptionPull) ? *favourite : distractor(item);

    const double residual = std::inner_product(factors_.begin(), factors_.end(), item.time_loadings.begin(),
                                               random_.normal(0, item.unique_time_sd * time_spread_));
    response.log_time = item.parameters.time_intensity - sitting_.speed - speed_gain +
                        residual / item.parameters.time_discrimination +
                        item.wrong_answer_delay * (p - correct);
    if (happens(design_.pause_rate)) response.log_time += random_.uniform(0.5, 2);
  }

  const ExamDesign& design_;
  const TrueSitting& sitting_;
  Random& random_;
  double time_spread_;
  double rush_from_;
  std::vector<double> factors_;
};

}  // namespace

void administer(const ExamDesign& design, std::span<const TrueItem> items,
                std::span<const TrueSitting> sittings, const SittingHandler& on_sitting) {
  ItemSelector selector(design, items);
  std::vector<SimulatedResponse> responses;
  std::vector<SimulatedResponse> previous;
  for (const TrueSitting& sitting : sittings) {
    poll_interrupt();
    Random random(stream_seed(design.seed, Stream::kResponses, 2 * sitting.examinee + sitting.attempt));
    Respondent respondent(design, sitting, random);
    selector.restart();
    previous.swap(responses);
    responses.clear();
    for (int position = 0; position < design.length(); ++position) {
      const std::uint32_t item = selector.next(random);
      const bool seen =
          sitting.attempt > 1 && std::ranges::binary_search(previous, item, {}, &SimulatedResponse::item);
      responses.push_back(respondent.respond(item, items[item], position, seen));
      selector.observe(item, responses.back().correct);
    }
    if (design.form != Form::kFixed || design.shuffled) {
      std::ranges::sort(responses, {}, &SimulatedResponse::item);
    }
    on_sitting(sitting, responses);
  }
}

}  // namespace forensics
