#include "core/rings/key.hpp"

#include "core/common/distributions.hpp"
#include "core/common/log_product.hpp"

namespace forensics {
namespace {

// By item, the likelihoods of its having no entry, a right one or a wrong one, on a common scale.
struct EntryOdds {
  explicit EntryOdds(Eigen::Index items) : none(items), right(items), wrong(Eigen::ArrayXd::Zero(items)) {}

  Eigen::ArrayXd none, right, wrong;

  auto total(double cover, double error_rate) const {
    return ((1 - cover) * none + cover * (1 - error_rate) * right + cover * error_rate * wrong).max(kLeast);
  }

  // Where a hypothesis rules out what plainly happened. It is far below what any other gives, and a product
  // of kSafeFactors such stays in range.
  static constexpr double kLeast = 1e-12;
  static constexpr Eigen::Index kSafeFactors = 12;
};

struct KeyShape {
  double cover = 0;
  double error_rate = 0;
  double log_likelihood = -kInfinity;
};

KeyShape likeliest_shape(const KeyHypothesis& hypothesis, const EntryOdds& odds) {
  KeyShape best;
  for (const double cover : hypothesis.covers) {
    for (const double error_rate : hypothesis.error_rates) {
      LogProduct likelihood;
      const auto totals = odds.total(cover, error_rate);
      const Eigen::Index rest = totals.size() % EntryOdds::kSafeFactors;
      likelihood.multiply(totals.head(rest).prod());
      for (Eigen::Index first = rest; first < totals.size(); first += EntryOdds::kSafeFactors)
        likelihood.multiply(totals.segment<EntryOdds::kSafeFactors>(first).prod());
      if (likelihood.log() > best.log_likelihood) best = {cover, error_rate, likelihood.log()};
    }
  }
  return best;
}

double log_gain(const FittedAnswers& fitted, const Key& key, std::size_t sitting, const float* chances) {
  LogProduct ratio;
  const std::uint32_t begin = fitted.answers.responses().begin(sitting);
  fitted.answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
    ratio.multiply(key.own[item] + key.taken[fitted.model.first[item] + code] / chances[response - begin]);
  });
  return ratio.log();
}

}  // namespace

Key::Key(const OptionModel& model)
    : belief(model.option_count()), taken(model.option_count()), own(model.item_count(), 1) {}

std::optional<std::uint8_t> entry_of(const OptionModel& model, const Key& key, std::size_t item) {
  for (std::size_t code = 0; code < model.code_count(item); ++code) {
    if (key.belief[model.first[item] + code] > 0.5) return code;
  }
  return std::nullopt;
}

KeyUser::KeyUser(const FittedAnswers& fitted, std::uint32_t sitting)
    : sitting(sitting),
      traits(fitted.traits[sitting]),
      chances(fitted.chances_of(sitting).begin(), fitted.chances_of(sitting).end()) {}

std::vector<float> chances_taken(const FittedAnswers& fitted, const Key& key, std::size_t sitting,
                                 std::span<const float> chances) {
  std::vector<float> taken(chances.size());
  const std::uint32_t begin = fitted.answers.responses().begin(sitting);
  fitted.answers.for_each(sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
    const double from_key = key.taken[fitted.model.first[item] + code];
    taken[response - begin] =
        static_cast<float>(from_key / (key.own[item] * chances[response - begin] + from_key));
  });
  return taken;
}

void KeyUser::discount(const FittedAnswers& fitted, const Key& key) {
  std::vector<float> own_work = chances_taken(fitted, key, sitting, chances);
  for (float& chance : own_work) chance = 1 - chance;
  traits = improve_traits(fitted, sitting, traits, own_work);
  log_loss = answer_chances(fitted, sitting, traits, chances) - fitted.log_posterior[sitting];
}

double KeyUser::gain(const FittedAnswers& fitted, const Key& key) const {
  return log_gain(fitted, key, sitting, chances.data()) + log_loss;
}

double quick_gain(const FittedAnswers& fitted, const Key& key, std::size_t sitting) {
  return log_gain(fitted, key, sitting, fitted.chances_of(sitting).data());
}

KeyTally::KeyTally(const FittedAnswers& fitted, const KeyHypothesis& hypothesis,
                   std::span<const KeyUser> users)
    : fitted_(fitted),
      hypothesis_(hypothesis),
      answered_(fitted.model.item_count()),
      support_(fitted.model.option_count()) {
  for (const KeyUser& user : users) add(user, 1);
}

void KeyTally::add(const KeyUser& user, int sign) {
  const std::uint32_t begin = fitted_.answers.responses().begin(user.sitting);
  fitted_.answers.for_each(user.sitting, [&](std::uint32_t response, std::uint32_t item, std::uint8_t code) {
    const auto rate = static_cast<float>(hypothesis_.use_rate_of(code));
    answered_[item] += sign;
    support_[fitted_.model.first[item] + code] +=
        sign * std::log(1 + rate / ((1 - rate) * user.chances[response - begin]));
  });
}

Key KeyTally::key_without(const KeyUser& user) const {
  KeyTally rest = *this;
  rest.add(user, -1);
  return rest.key();
}

Key KeyTally::key() const {
  const OptionModel& model = fitted_.model;
  const std::array log_unused{std::log1p(-hypothesis_.use_rate), std::log1p(-hypothesis_.wrong_use_rate)};
  Key key(model);

  const auto items = static_cast<Eigen::Index>(model.item_count());
  EntryOdds odds(items);
  for (Eigen::Index item = 0; item < items; ++item) {
    const std::size_t right = model.first[item];
    const auto log_ratio = [&](std::size_t k) {
      return answered_[item] * log_unused[k == kRight ? 0 : 1] + support_[right + k];
    };
    double scale = 0;
    for (std::size_t k = 0; k < model.code_count(item); ++k) scale = std::max(scale, log_ratio(k));
    for (std::size_t k = 0; k < model.code_count(item); ++k)
      key.belief[right + k] = static_cast<float>(log_ratio(k) - scale);
    key.log_bayes_factor += scale;
    odds.none[item] = -scale;
  }
  constexpr float kNegligibleLog = -60;  // keeps clear of subnormal numbers, which are slow
  auto beliefs = Eigen::ArrayXf::Map(key.belief.data(), std::ssize(key.belief));
  beliefs = beliefs.max(kNegligibleLog).exp();
  odds.none = odds.none.max(kNegligibleLog).exp();

  // A wrong entry is taken to be each wrong option as often as honest wrong answers are.
  for (Eigen::Index item = 0; item < items; ++item) {
    const std::size_t right = model.first[item];
    odds.right[item] = key.belief[right];
    for (std::size_t option = right + 1; option < model.first[item + 1]; ++option)
      odds.wrong[item] += key.belief[option] *= model.popularity[option] / (1 - model.popularity[right]);
  }

  const auto [cover, error_rate, log_likelihood] = likeliest_shape(hypothesis_, odds);
  key.log_bayes_factor +=
      log_likelihood - std::log(hypothesis_.covers.size() * hypothesis_.error_rates.size());

  const Eigen::ArrayXd shares = cover / odds.total(cover, error_rate);
  for (Eigen::Index item = 0; item < items; ++item) {
    const double share = shares[item];
    for (std::size_t k = 0; k < model.code_count(item); ++k) {
      const std::size_t option = model.first[item] + k;
      key.belief[option] =
          static_cast<float>(key.belief[option] * share * (k == kRight ? 1 - error_rate : error_rate));
      key.taken[option] = static_cast<float>(key.belief[option] * hypothesis_.use_rate_of(k));
      key.own[item] -= key.taken[option];
    }
  }
  return key;
}

}  // namespace forensics
