#include "core/monitoring/learned_options.hpp"

namespace forensics {
namespace {

// No response has this number, since an item has at most 250 options.
constexpr std::uint8_t kNotChosen = kNoChoice - 1;

std::uint8_t number_of(const std::string& option, const Exam& exam, std::size_t item) {
  if (option.empty() || exam.option_names.empty()) return kNoChoice;
  const std::vector<std::string>& names = exam.option_names[item];
  const auto found = std::ranges::find(names, option);
  return found == names.end() ? kNotChosen : static_cast<std::uint8_t>(found - names.begin());
}

bool is_sound(const LearnedOptions::Option& option) {
  return std::isfinite(option.intercept) && option.slopes.allFinite() && std::isfinite(option.popularity);
}

}  // namespace

std::optional<OptionModel> LearnedOptions::model_of(const Exam& exam) const {
  if (has_options == exam.responses.choice.empty() || exam.responses.sitting_count() > 2 * sittings ||
      factor_count >= kTraits)
    return std::nullopt;
  OptionCoding coding(exam.item_names.size());
  std::vector<const Option*> options;
  for (std::size_t item = 0; item < coding.size(); ++item) {
    const auto found = items.find(exam.item_names[item]);
    if (found == items.end()) return std::nullopt;
    const std::size_t count = found->second.size();
    if (count < (has_options ? 1 : 2) || count > kMostCodes || !std::ranges::all_of(found->second, is_sound))
      return std::nullopt;
    for (const Option& option : found->second) {
      coding[item].push_back(number_of(option.name, exam, item));
      options.push_back(&option);
    }
  }
  OptionModel model(std::move(coding));
  model.factor_count = factor_count;
  for (std::size_t k = 0; k < options.size(); ++k) {
    model.intercept[k] = options[k]->intercept;
    model.slopes[k] = options[k]->slopes;
    model.popularity[k] = options[k]->popularity;
  }
  return model;
}

LearnedOptions named(const OptionModel& model, const Exam& exam) {
  LearnedOptions learned{exam.responses.sitting_count(),
                         !exam.responses.choice.empty(),
                         static_cast<std::uint8_t>(model.factor_count),
                         {}};
  for (std::size_t item = 0; item < model.item_count(); ++item) {
    for (std::size_t code = 0; code < model.code_count(item); ++code) {
      const std::uint8_t option = model.coding[item][code];
      const std::size_t k = model.first[item] + code;
      learned.items[exam.item_names[item]].push_back(
          {option == kNoChoice ? "" : exam.option_names[item][option], model.intercept[k], model.slopes[k],
           model.popularity[k]});
    }
  }
  return learned;
}

}  // namespace forensics
