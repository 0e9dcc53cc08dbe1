#include "core/calibration/bank.hpp"

#include <functional>
#include <iomanip>

#include "core/calibration/score_model.hpp"
#include "core/calibration/speed.hpp"
#include "core/common/error.hpp"
#include "core/common/median.hpp"
#include "core/data/cells.hpp"

namespace forensics {
namespace {

constexpr double kNormalScaling = 1.702;

ItemParameters convert(ItemParameters row, const BankFormat& format) {
  if (format.convention == Convention::kIntercept) row.difficulty /= -row.discrimination;
  row.discrimination *= format.scaling;
  return row;
}

ItemParameters as_written(ItemParameters item, const BankFormat& format) {
  item.discrimination /= format.scaling;
  if (format.convention == Convention::kIntercept) item.difficulty *= -item.discrimination;
  return item;
}

// Evenly spaced, and enough to make any plain misfit certain.
std::vector<std::uint32_t> sample_sittings(const Responses& responses) {
  constexpr std::size_t kEnoughResponses = 100'000;
  std::vector<std::uint32_t> sample;
  for (std::size_t sitting = 0; sitting < responses.sitting_count();
       sitting += 1 + responses.size() / kEnoughResponses)
    sample.push_back(static_cast<std::uint32_t>(sitting));
  return sample;
}

// The responses of those sittings to the items that the bank has.
Responses scores_on_bank_items(const Responses& responses, const std::vector<ItemParameters>& items) {
  Responses kept;
  kept.item_count = responses.item_count;
  for (const std::uint32_t sitting : sample_sittings(responses)) {
    for (std::size_t r = responses.begin(sitting); r < responses.end(sitting); ++r) {
      if (!responses.answered(r) || !items[responses.item[r]].has_score_model()) continue;
      kept.item.push_back(responses.item[r]);
      kept.score.push_back(responses.score[r]);
    }
    kept.start.push_back(static_cast<std::uint32_t>(kept.size()));
  }
  return kept;
}

using Reading = std::function<ItemParameters(ItemParameters)>;

// Other ways to read the bank's rows, each with its remedy.
std::vector<std::pair<std::string, Reading>> other_readings(const BankFormat& declared) {
  std::vector<std::pair<std::string, Reading>> readings;
  for (const Convention convention : {Convention::kDifficulty, Convention::kIntercept}) {
    for (const double scaling : {1.0, kNormalScaling}) {
      if (convention == declared.convention && std::abs(scaling - declared.scaling) < 0.01) continue;
      const char* name = convention == Convention::kDifficulty ? "difficulty" : "intercept";
      readings.emplace_back(
          concat("They fit far better with convention => '", name, "', scaling => ", scaling, "."),
          [=](ItemParameters row) {
            return convert(row, {convention, scaling});
          });
    }
  }
  readings.emplace_back("They fit far better with the sign of b reversed.", [=](ItemParameters row) {
    row.difficulty = -row.difficulty;
    return convert(row, declared);
  });
  readings.emplace_back("They fit far better with the columns a and b exchanged.", [=](ItemParameters row) {
    std::swap(row.discrimination, row.difficulty);
    // Outside this range they cannot be slopes, and would only make the integration slow.
    row.discrimination = std::clamp(row.discrimination, 0.01, 4.0);
    return convert(row, declared);
  });
  return readings;
}

[[noreturn]] void refuse(std::string_view kind, const std::string& detail, const std::string& hint) {
  throw Error(ErrorKind::kBadData, concat("the bank's ", kind, " parameters do not fit the responses"),
              detail, hint);
}

// Compares marginal likelihoods, with the population's mean and spread free under each reading.
void check_scores(const Responses& all, const std::vector<ItemParameters>& items, const BankFormat& format) {
  const Responses responses = scores_on_bank_items(all, items);
  const std::vector<std::uint32_t> sittings = chosen_sittings(responses, {});
  const auto log_likelihood = [&](const Reading& reading) {
    Calibration read{.options = {}, .items = items};
    for (ItemParameters& item : read.items)
      if (item.has_score_model()) item = reading(as_written(item, format));
    // A reading that fits needs about five cycles, and one that does not is not worth finishing.
    return fit_score_model(responses, sittings, std::move(read), {.max_cycles = 10}).log_likelihood;
  };
  // Odds of three million to one rule out chance. The rest is the loss from an error of this many logits in
  // every item, since a response carries information of about 0.2.
  const auto margin = [&](double logits) { return 15 + responses.size() * 0.2 * logits * logits / 2; };

  const double declared = log_likelihood([&](ItemParameters row) { return convert(row, format); });
  const double alike = log_likelihood([](ItemParameters /*row*/) { return ItemParameters{1, 0}; });
  double best = std::max(declared + margin(0.15), alike);
  std::string remedy;
  for (const auto& [hint, reading] : other_readings(format)) {
    if (const double other = log_likelihood(reading); other > best) {
      best = other;
      remedy = hint;
    }
  }
  if (remedy.empty() && alike < declared + margin(0.45)) return;
  refuse("score",
         concat("On ", responses.size(), " responses their log-likelihood is ", std::lround(declared),
                ", where ", remedy.empty() ? "treating all items alike" : "another reading", " gives ",
                std::lround(best), "."),
         remedy.empty()
             ? "Check that the item ids are this exam's, that a score of 1 means correct, and that the "
               "parameters are in logits."
             : remedy);
}

// Medians over sittings, so that guessers and cheaters do not sway them.
void check_times(const Responses& responses, const std::vector<ItemParameters>& items) {
  std::vector<double> speeds;
  std::vector<double> variances;
  for (const std::uint32_t sitting : sample_sittings(responses)) {
    const TimePattern times(responses, sitting, items);
    if (times.size() < 2) continue;
    const double freedom = times.size() - 1.0;
    speeds.push_back(times.speed().value);
    // Over the median of a chi-square, by Wilson and Hilferty's approximation.
    variances.push_back(times.squared_residuals() / (freedom * std::pow(1 - 2 / (9 * freedom), 3)));
  }
  if (speeds.size() < kCoveredCount) return;
  // No group works five times as fast as another, but a change of unit is a factor of 60 at least.
  if (const double speed = median(speeds); !(std::abs(speed) < std::log(5))) {
    refuse("time", concat("Beta exceeds the usual log time by ", std::setprecision(3), speed, "."),
           "Beta must be in log seconds. Log milliseconds exceed those by 6.91, and log minutes by -4.09.");
  }
  // Mistaking a usual alpha of 2 for its square or its inverse is a factor of 4 at least.
  if (const double variance = median(variances); !(variance > 0.4 && variance < 2.5)) {
    refuse("time",
           concat("Time residuals have variance ", std::setprecision(3), variance, ", where 1 is expected."),
           "Alpha must be 1 over the SD of log time. Leave alpha and beta out to have them estimated.");
  }
}

}  // namespace

ItemParameters read_bank_item(std::string_view name, ItemParameters row, const BankFormat& format) {
  const auto require = [&](bool holds, std::string_view parameter, double value,
                           std::string_view requirement) {
    if (holds) return;
    throw Error(
        ErrorKind::kBadData, concat("a bank's ", parameter, " must be ", requirement),
        concat("Item ", quote(name), " has ", std::isnan(value) ? "none" : concat(value), "."),
        "Parameters are in logits and log seconds. Leave an item's b, or its alpha and beta, NULL to have "
        "them estimated.");
  };
  if (std::isnan(row.guessing)) row.guessing = 0;
  if (std::isnan(row.difficulty)) {
    row.discrimination = kNaN;
    row.guessing = 0;
  } else {
    const double size = std::abs(row.discrimination);
    require(size >= 1e-6 && size <= kLargestParameter, "a", row.discrimination,
            "nonzero, and between -10000 and 10000");
    require(std::abs(row.difficulty) <= kLargestParameter, "b", row.difficulty, "between -10000 and 10000");
    require(row.guessing >= 0 && row.guessing < 1, "c", row.guessing, "at least 0 and below 1");
  }
  if (!std::isnan(row.time_discrimination) || !std::isnan(row.time_intensity)) {
    require(row.time_discrimination >= 0.01 && row.time_discrimination <= 100, "alpha",
            row.time_discrimination, "between 0.01 and 100");
    require(std::abs(row.time_intensity) <= 20, "beta", row.time_intensity, "between -20 and 20");
  }
  return convert(row, format);
}

void check_bank_fits(const Responses& responses, const std::vector<ItemParameters>& items,
                     const BankFormat& format) {
  check_scores(responses, items, format);
  check_times(responses, items);
}

}  // namespace forensics
