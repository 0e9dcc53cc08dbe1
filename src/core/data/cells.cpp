#include "core/data/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace forensics {

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xc2\xa0";
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string fold(std::string_view text) {
  std::string folded(trim(text));
  for (char& c : folded) {
    if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
  }
  return folded;
}

bool is_blank(std::string_view text) {
  static constexpr std::array<std::string_view, 9> kBlanks{"",     "NA",  "N/A", "#N/A", "<NA>",
                                                           "NULL", "NAN", ".",   "\\N"};
  return std::ranges::find(kBlanks, fold(text)) != kBlanks.end();
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  text = trim(text);
  if (decimal_mark != '.') {
    if (text.find('.') != std::string_view::npos) return std::nullopt;  // it may separate thousands
    std::string pointed(text);
    std::ranges::replace(pointed, decimal_mark, '.');
    return parse_number(pointed);
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::optional<bool> parse_truth(std::string_view text) {
  const std::string word = canonical_code(text);
  if (word == "1" || word == "TRUE" || word == "T" || word == "YES" || word == "Y") return true;
  if (word == "0" || word == "FALSE" || word == "F" || word == "NO" || word == "N") return false;
  return std::nullopt;
}

std::string canonical_code(std::string_view text) {
  std::string code = fold(text);
  const std::size_t point = code.find('.');
  const bool is_whole = point != std::string::npos && point > 0 &&
                        code.find_first_not_of('0', point + 1) == std::string::npos && parse_number(code);
  if (is_whole) code.resize(point);
  return code;
}

std::string quote(std::string_view text) {
  std::size_t shown = std::min<std::size_t>(text.size(), 80);
  const auto inside_character = [&] { return (static_cast<unsigned char>(text[shown]) & 0xc0) == 0x80; };
  while (shown > 0 && shown < text.size() && inside_character()) --shown;
  return '"' + std::string(text.substr(0, shown)) + (shown < text.size() ? "...\"" : "\"");
}

}  // namespace forensics
