// The model of how honest examinees choose among options, by name. Learning it costs far more than a day's
// pairs, so a monitor keeps it for as long as it fits the window.
#pragma once

#include <map>
#include <optional>

#include "core/similarity/option_model.hpp"

namespace forensics {

struct LearnedOptions {
  static constexpr int kMembers = 4;
  struct Option {
    static constexpr int kMembers = 4;
    std::string name;  // empty for a code that stands for no one option
    float intercept = 0;
    Traits slopes = Traits::Zero();
    float popularity = 0;
  };

  std::uint64_t sittings = 0;
  bool has_options = false;
  std::uint8_t factor_count = 0;
  std::map<std::string, std::vector<Option>> items;

  // Nothing if the exam has an item that this lacks, or over twice the sittings that it was learned from.
  std::optional<OptionModel> model_of(const Exam& exam) const;
};

LearnedOptions named(const OptionModel& model, const Exam& exam);

}  // namespace forensics
