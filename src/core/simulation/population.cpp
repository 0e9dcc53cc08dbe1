#include "core/simulation/population.hpp"

#include "core/common/error.hpp"
#include "core/common/interrupt.hpp"
#include "core/common/random.hpp"
#include "core/common/scramble.hpp"

namespace forensics {
namespace {

constexpr double kMeanDifficulty = -0.7;  // about two answers in three are right
constexpr double kMeanTimeIntensity = 4;  // about a minute
constexpr double kSpeedSd = 0.2;
constexpr double kExtraTime = 1.5;
constexpr double kRetakeAbilityGain = 0.2;

// Each factor carries two thirds of the variance of the one before. The first follows difficulty, and the
// second the item's length.
void draw_time_factors(const ExamDesign& design, double hardness, double length, Random& random,
                       TrueItem& item) {
  constexpr double kDecay = 2.0 / 3;
  double variance = design.time_factor_share * (1 - kDecay) / (1 - std::pow(kDecay, design.time_factors));
  double common = 0;
  for (int factor = 0; factor < design.time_factors; ++factor, variance *= kDecay) {
    const double tie = factor < 2 ? 0.7 : 0;
    const double loading = std::sqrt(variance) * random.correlated_normal(factor ? length : hardness, tie);
    item.time_loadings.push_back(loading);
    common += loading * loading;
  }
  item.unique_time_sd = std::sqrt(std::max(1 - common, 0.1));
}

TrueItem draw_item(const ExamDesign& design, Random& random) {
  const double hardness = random.normal();
  const double length = random.correlated_normal(hardness, 0.3);
  TrueItem item;
  item.parameters = {.discrimination = 0.9 * std::exp(random.normal(0, 0.3)),
                     .difficulty = kMeanDifficulty + hardness,
                     .guessing = design.guessing,
                     .time_discrimination = 2 * std::exp(random.normal(0, 0.15)),
                     .time_intensity = kMeanTimeIntensity + 0.35 * length};
  item.wrong_answer_delay = design.wrong_answer_delay * random.normal(1, 0.8);

  item.key = item.leaked_answer = random.index(design.options);
  double total = 0;
  for (int option = 0; option < design.options; ++option) {
    total += item.option_appeal.emplace_back(option == item.key ? 0 : std::exp(random.normal(0, 0.8)));
  }
  for (double& appeal : item.option_appeal) appeal /= total;

  draw_time_factors(design, hardness, length, random, item);
  return item;
}

void leak_items(const ExamDesign& design, std::vector<TrueItem>& items) {
  Random random(stream_seed(design.seed, Stream::kLeakedItems));
  const auto order = random.sample(items.size(), items.size());
  auto next = order.begin();
  for (int leak = 0; leak < std::ssize(design.leaks); ++leak) {
    const LeakDesign& plan = design.leaks[leak];
    for (int k = 0; k < plan.items; ++k) {
      TrueItem& item = items[*next++];
      item.leak = leak;
      if (k >= std::lround(plan.key_errors * plan.items)) continue;
      item.leaked_answer = (item.key + 1 + random.index(design.options - 1)) % design.options;
    }
  }
}

TrueSitting draw_first_sitting(const ExamDesign& design, int examinee, Random& random) {
  TrueSitting sitting;
  sitting.examinee = examinee;
  sitting.day = design.days * (examinee + random.uniform()) / design.examinees;
  sitting.centre = random.index(design.centres);
  sitting.school = random.index(design.schools);
  sitting.is_reference = examinee < std::lround(design.reference_share * design.examinees);
  sitting.ability = random.normal();
  sitting.speed = kSpeedSd * random.correlated_normal(sitting.ability, design.ability_speed_correlation);
  sitting.rapid_guesser = random.chance(design.rapid_guessers);
  sitting.end_guesser = random.chance(design.end_guessers);
  sitting.end_hurrier = random.chance(design.end_hurriers);
  sitting.extra_time = random.chance(design.extra_time);
  if (sitting.extra_time) sitting.speed -= std::log(kExtraTime);
  if (!sitting.is_reference) {
    sitting.ability += design.later_ability;
    sitting.speed += design.later_speed;
  }
  return sitting;
}

void recruit_users(const ExamDesign& design, int leak, std::vector<TrueSitting>& sittings) {
  const LeakDesign& plan = design.leaks[leak];
  std::size_t eligible = 0;
  std::vector<TrueSitting*> free;
  for (TrueSitting& sitting : sittings) {
    if (sitting.is_reference || sitting.day < plan.start_day) continue;
    if (plan.centre && *plan.centre != static_cast<int>(sitting.centre) + 1) continue;
    ++eligible;
    if (sitting.leak == kNoLeak) free.push_back(&sitting);
  }
  const std::size_t users = std::lround(plan.share * eligible);
  if (users > free.size()) {
    throw Error(ErrorKind::kInvalidArgument, "the leaks have more users than there are sittings",
                concat("Leak ", leak + 1, " needs ", users, " sittings, and ", free.size(), " are left."),
                "Lower the shares: a sitting uses at most one leak.");
  }
  Random random(stream_seed(design.seed, Stream::kUsers, leak));
  for (const std::uint32_t k : random.sample(free.size(), users)) free[k]->leak = leak;
}

}  // namespace

std::uint64_t stream_seed(std::uint64_t seed, Stream stream, std::uint64_t index) {
  // One step of SplitMix64.
  const auto next = [](std::uint64_t state) { return scramble(state + 0x9e3779b97f4a7c15); };
  return next(next(next(seed) + static_cast<std::uint64_t>(stream)) + index);
}

std::vector<TrueItem> draw_items(const ExamDesign& design) {
  std::vector<TrueItem> items;
  for (int item = 0; item < design.items; ++item) {
    poll_interrupt(item);
    Random random(stream_seed(design.seed, Stream::kItems, item));
    items.push_back(draw_item(design, random));
  }
  leak_items(design, items);
  return items;
}

std::vector<TrueSitting> draw_sittings(const ExamDesign& design) {
  Random random(stream_seed(design.seed, Stream::kExaminees));
  std::vector<TrueSitting> sittings;
  for (int examinee = 0; examinee < design.examinees; ++examinee) {
    poll_interrupt(examinee);
    TrueSitting sitting = draw_first_sitting(design, examinee, random);
    sittings.push_back(sitting);

    sitting.day = random.uniform(std::max(sitting.day, design.reference_share * design.days), design.days);
    if (!random.chance(design.retakers)) continue;
    sitting.attempt = 2;
    sitting.is_reference = false;
    sitting.ability += kRetakeAbilityGain;
    sittings.push_back(sitting);
  }
  for (int leak = 0; leak < std::ssize(design.leaks); ++leak) {
    poll_interrupt();
    recruit_users(design, leak, sittings);
  }
  return sittings;
}

}  // namespace forensics
