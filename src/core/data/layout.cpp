#include "core/data/layout.hpp"

#include "core/common/checks.hpp"
#include "core/common/error.hpp"
#include "core/data/cells.hpp"

namespace forensics {
namespace {

void check_scoring(const Layout& layout) {
  bool has_key = false;
  bool has_max_score = layout.max_score.has_value();
  check_positive("max_score", layout.max_score.value_or(1));
  for (const auto& [item, rule] : layout.item_rules) {
    check_positive("max_score", rule.max_score.value_or(1));
    has_key |= !rule.key.empty();
    has_max_score |= rule.max_score.has_value();
  }
  if (layout.has_score && has_key) {
    throw Error(ErrorKind::kInvalidArgument, "an exam cannot have both a score column and an answer key", {},
                "Pass score => NULL to score by the key, or leave answer_key out.");
  }
  if (!layout.has_score && !(layout.has_choice && has_key)) {
    throw Error(ErrorKind::kInvalidArgument, "an exam without a score column needs a choice column and a key",
                {}, R"(Pass choice, and answer_key => '{"item": "option", ...}'.)");
  }
  if (!layout.has_score && has_max_score) {
    throw Error(ErrorKind::kInvalidArgument, "partial credit needs a score column", {},
                "Name the column that holds the points as score.");
  }
}

void check_codes(const std::vector<std::string>& codes) {
  for (const std::string& code : codes) {
    if (canonical_code(code) != "0" && canonical_code(code) != "1") continue;
    throw Error(ErrorKind::kInvalidArgument, "a score cannot be a code for no answer",
                concat(quote(code), " is among the declared codes."),
                "Recode the column in a view, and register the view.");
  }
}

}  // namespace

void check_layout(const Layout& layout) {
  check_scoring(layout);
  if (!layout.has_score) return;
  check_codes(layout.omitted_codes);
  check_codes(layout.not_reached_codes);
  check_codes(layout.not_presented_codes);
}

}  // namespace forensics
