#include "core/data/scoring.hpp"

#include <algorithm>
#include <cmath>

#include "core/common/error.hpp"
#include "core/data/cells.hpp"
#include "core/data/quality.hpp"

namespace forensics {
namespace {

constexpr float kNoPoints = std::numeric_limits<float>::quiet_NaN();
constexpr const char* kCodeHint =
    "If it stands for no answer, declare it in omitted_codes, not_reached_codes or not_presented_codes.";

// The highest digit among the keys, or -1 if they are letters. Nothing if any key is longer.
std::optional<double> highest_key(const Layout& layout) {
  double highest = -1;
  for (const auto& [item, rule] : layout.item_rules) {
    for (const std::string& option : rule.key) {
      if (canonical_code(option).size() != 1) return std::nullopt;
      highest = std::max(highest, parse_number(option).value_or(-1));
    }
  }
  return highest;
}

}  // namespace

Scoring::Scoring(const Layout& layout)
    : layout_(layout),
      points_{0, 1, kNoPoints, kNoPoints, kNoPoints},
      spellings_{"0", "1", "", "", ""},
      highest_key_(layout.has_score ? std::nullopt : highest_key(layout)) {}

std::optional<Mark> Scoring::declared_missing(const std::string& code) const {
  const auto among = [&](const std::vector<std::string>& codes) {
    return std::ranges::find(codes, code, canonical_code) != codes.end();
  };
  if (among(layout_.not_presented_codes)) return kNotPresented;
  if (among(layout_.not_reached_codes)) return kNotReached;
  if (among(layout_.omitted_codes)) return kOmitted;
  return std::nullopt;
}

std::uint32_t Scoring::item(std::string_view text) {
  const std::uint32_t number = item_labels_.number(text);
  if (number != items_.size()) return number;

  const auto found = layout_.item_rules.find(item_labels_.name(number));
  const ItemRule rule = found == layout_.item_rules.end() ? ItemRule{} : found->second;
  const std::optional<double> max_score = rule.max_score ? rule.max_score : layout_.max_score;
  Item item{{}, static_cast<float>(max_score.value_or(1)), max_score.has_value()};
  if (!layout_.has_score) {
    for (const std::string& option : rule.key)
      item.key.push_back(option_labels_.number(canonical_code(option)));
  }
  items_.push_back(std::move(item));
  return number;
}

Mark Scoring::mark(std::string_view text, char decimal_mark) {
  const std::string code = canonical_code(text);
  if (const std::optional<Mark> missing = declared_missing(code)) return *missing;
  if (is_blank(code)) return kOmitted;

  const std::optional<double> number = parse_number(text, decimal_mark);
  saw_digit_ |= number.has_value();
  saw_letter_n_ |= code == "N";
  if (saw_digit_ && saw_letter_n_) {
    throw Error(ErrorKind::kBadData, "score \"N\" is ambiguous",
                R"(Among numeric scores it may mean "no" or "not reached".)", kCodeHint);
  }
  if (const std::optional<bool> truth = parse_truth(code); truth && !number) return *truth ? kOne : kZero;

  float points = number && *number >= 0 ? static_cast<float>(*number) : kNoPoints;
  if ((points == 0 || points == 1) && points != number) points = kNoPoints;  // only rounding made it a score
  const auto known = std::ranges::find(points_, points);
  if (known != points_.end()) return static_cast<Mark>(known - points_.begin());
  if (points_.size() > std::numeric_limits<Mark>::max()) {
    throw Error(ErrorKind::kLimitExceeded, "too many different scores", "An exam can have 253.",
                "Round the scores in a view, and register the view.");
  }
  points_.push_back(points);
  spellings_.emplace_back(trim(text));
  return static_cast<Mark>(points_.size() - 1);
}

Option Scoring::option(std::string_view text) {
  const std::string code = canonical_code(text);
  if (const std::optional<Mark> missing = declared_missing(code)) return {kAbsent, *missing};
  if (is_blank(code)) return {};
  check_option_is_no_code(code);
  return {option_labels_.number(code), kOmitted};
}

// Under a key, an undeclared code would be scored as a wrong answer. Such codes are numbers among letters,
// negative, or from 7 up and well clear of the options.
void Scoring::check_option_is_no_code(const std::string& code) const {
  const std::optional<double> number = parse_number(code);
  if (!highest_key_ || !number) return;
  if (*highest_key_ < 0 || *number < 0 || *number > std::max(6.0, *highest_key_ + 1)) {
    throw Error(ErrorKind::kBadData, "choice is not an option",
                concat(quote(code), " is unlike every option in the answer key."), kCodeHint);
  }
}

Mark Scoring::mark(std::uint32_t item, Option option) const {
  if (option.label == kAbsent) return option.missing;
  const std::vector<std::uint32_t>& key = items_[item].key;
  if (key.empty()) {
    throw Error(ErrorKind::kBadData, "item has no key",
                concat("The answer key has no entry for ", describe_item(item_labels_.name(item)), "."),
                "Add it to answer_key, or leave the item out in a view.");
  }
  return std::ranges::count(key, option.label) > 0 ? kOne : kZero;
}

void Scoring::reject(std::uint32_t item, Mark mark, const std::string& response) const {
  const std::string detail = concat("The score is ", quote(spellings_[mark]), " for ", response, ".");
  if (items_[item].partial) {
    throw Error(ErrorKind::kBadData, concat("score must be between 0 and ", max_score(item)), detail,
                concat(kCodeHint, " Otherwise correct max_score."));
  }
  throw Error(ErrorKind::kBadData, "score must be 0, 1 or null", detail,
              concat(kCodeHint, " For partial credit, declare max_score."));
}

bool Scoring::has_partial_credit() const { return std::ranges::any_of(items_, &Item::partial); }

}  // namespace forensics
