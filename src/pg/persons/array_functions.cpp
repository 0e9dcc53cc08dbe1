// One person's statistics from parallel arrays, with an element for each item.
#include <tuple>

#include "core/common/checks.hpp"
#include "core/persons/score_fit.hpp"
#include "core/persons/time_fit.hpp"
#include "core/statistics/conditional_zrt.hpp"

#include "pg/bridge/function.hpp"
#include "pg/persons/results.hpp"

namespace forensics::pg {
namespace {

// The arguments, as an exam of one sitting. A NULL array stands for one of NULLs, and an item with a NULL
// among its values is left out.
class Person {
 public:
  explicit Person(const Call& call) : call_(call) {}

  // Reads correct, a, b and c, starting at this argument.
  Person& read_scores(int first) {
    const auto correct = column<bool>(first);
    const auto a = column<double>(first + 1);
    const auto b = column<double>(first + 2);
    const auto c = column<double>(first + 3);
    for (std::size_t k = 0; k < responses_.size(); ++k) {
      const auto [score, slope, location] = std::tuple(at(correct, k), at(a, k), at(b, k));
      if (!score || !slope || !location) continue;
      ItemParameters& item = calibration.items[k];
      item.discrimination = *slope;
      item.difficulty = *location;
      item.guessing = at(c, k).value_or(0);
      check_range("a", item.discrimination, -kLargestParameter, kLargestParameter);
      check_range("b", item.difficulty, -kLargestParameter, kLargestParameter);
      if (!(item.guessing >= 0 && item.guessing < 1))
        reject_argument("c", "at least 0 and below 1", item.guessing);
      responses_.score[k] = static_cast<std::int8_t>(*score);
    }
    return *this;
  }

  // Reads rt, alpha and beta, starting at this argument.
  Person& read_times(int first) {
    const auto seconds = column<double>(first);
    const auto alpha = column<double>(first + 1);
    const auto beta = column<double>(first + 2);
    for (std::size_t k = 0; k < responses_.size(); ++k) {
      const auto [time, precision, intensity] = std::tuple(at(seconds, k), at(alpha, k), at(beta, k));
      if (!time || !precision || !intensity) continue;
      check_range("alpha", *precision, 1 / kLargestParameter, kLargestParameter);
      check_range("beta", *intensity, -kLargestParameter, kLargestParameter);
      calibration.items[k].time_discrimination = *precision;
      calibration.items[k].time_intensity = *intensity;
      responses_.log_time[k] = static_cast<float>(usable_log_time(*time));
    }
    return *this;
  }

  template <typename T>
  std::vector<std::optional<T>> column(int argument) {
    if (call_.is_null(argument)) return {};
    auto values = call_.argument<std::vector<std::optional<T>>>(argument);
    if (responses_.sitting_count() == 0) start(values.size());
    if (values.size() != responses_.size()) {
      throw Error(ErrorKind::kInvalidArgument, "arrays must have the same length",
                  concat("One has ", responses_.size(), " elements and another ", values.size(), "."));
    }
    return values;
  }

  // Stands for no answers where every array was NULL.
  const Responses& sitting() {
    if (responses_.sitting_count() == 0) start(0);
    return responses_;
  }

  AnswerPattern answers() {
    AnswerPattern pattern;
    pattern.assign(sitting(), 0, calibration.items);
    return pattern;
  }

  TimePattern times() { return {sitting(), 0, calibration.items}; }

  Calibration calibration;

 private:
  template <typename T>
  static std::optional<T> at(const std::vector<std::optional<T>>& values, std::size_t k) {
    return values.empty() ? std::nullopt : values[k];
  }

  void start(std::size_t size) {
    if (size > kMostItems) {
      throw Error(ErrorKind::kLimitExceeded, "too many items for one person",
                  concat("There are ", size, ", and the limit is ", kMostItems, "."));
    }
    responses_.item_count = size;
    responses_.start.push_back(static_cast<std::uint32_t>(size));
    for (std::uint32_t item = 0; item < size; ++item) responses_.item.push_back(item);
    responses_.score.assign(size, kUnanswered);
    responses_.log_time.assign(size, kNoTime);
    calibration.items.resize(size);
  }

  static constexpr std::size_t kMostItems = 100'000;

  const Call& call_;
  Responses responses_;
};

}  // namespace

SQL_FUNCTION(estimate_ability) {
  const AbilityMethod method = ability_method(call.required<std::string>(4, "method"));
  const Population population{call.required<double>(5, "ability_mean"),
                              call.required<double>(6, "ability_sd")};
  check_range("ability_mean", population.mean, -100, 100);
  check_range("ability_sd", population.sd, 0.001, 100);
  const auto [ability, error] = estimate_ability(Person(call).read_scores(0).answers(), method, population);
  return call.record(ability, error);
}

SQL_FUNCTION(estimate_speed) {
  const auto [speed, error] = Person(call).read_times(0).times().speed();
  return call.record(speed, error);
}

SQL_FUNCTION(score_fit) {
  const auto [lz, lz_star] = score_fit(Person(call).read_scores(0).answers());
  return call.record(lz, lz_star);
}

SQL_FUNCTION(time_fit) {
  const auto [chi_square, log_p] = time_chi_square(Person(call).read_times(0).times());
  return call.record(chi_square, std::exp(log_p));
}

SQL_FUNCTION(known_item_test) {
  const auto cut_score = call.argument<std::optional<double>>(8);
  if (cut_score) check_level("cut_score", *cut_score);
  Person person(call);
  Mask known;
  for (const std::optional<bool> is_known : person.column<bool>(0)) known.push_back(is_known.value_or(false));
  KnownItemSplit split(person.read_scores(1).read_times(5).calibration, known);
  split.assign(person.sitting(), 0);
  return known_item_columns(split, cut_score,
                            [&](const auto&... columns) { return call.record(columns...); });
}

}  // namespace forensics::pg
