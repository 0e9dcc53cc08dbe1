// What the user declared about a response table.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace forensics {

enum class TimeUnit : std::uint8_t { kSeconds, kMilliseconds, kMinutes, kLogSeconds, kUndeclared };

struct ItemRule {
  std::vector<std::string> key;     // the options that are correct
  std::optional<double> max_score;  // declares partial credit
};

struct Layout {
  bool has_score = true;  // otherwise options are scored by the key
  bool has_time = true;
  bool has_choice = false;
  bool has_position = false;
  bool has_visit = false;
  bool has_attempt = false;
  bool has_reference = false;
  bool has_taken_at = false;
  std::vector<std::string> groups;

  char decimal_mark = '.';  // in text
  TimeUnit time_unit = TimeUnit::kUndeclared;
  std::vector<double> missing_times;

  // Values of the score or the choice that stand for no answer.
  std::vector<std::string> omitted_codes;
  std::vector<std::string> not_reached_codes;
  std::vector<std::string> not_presented_codes;

  std::map<std::string, ItemRule, std::less<>> item_rules;
  std::optional<double> max_score;  // of the items that have none of their own
  std::vector<std::string> known_items;
};

// Throws if the declarations contradict each other.
void check_layout(const Layout& layout);

}  // namespace forensics
