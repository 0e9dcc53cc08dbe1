// What the text in a table's cell means.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace forensics {

// Without the white space around it, no-break spaces included.
std::string_view trim(std::string_view text);

// Trimmed, with ASCII letters in upper case.
std::string fold(std::string_view text);

// Empty, or one of the ways in which statistical packages and spreadsheets write "no value".
bool is_blank(std::string_view text);

std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

// 1 or 0, TRUE or FALSE, YES or NO, or the initial of one.
std::optional<bool> parse_truth(std::string_view text);

// One spelling for the options and codes that mean the same: " b" is "B", and "9.0" is "9".
std::string canonical_code(std::string_view text);

// In quotes for a message, and cut short if long.
std::string quote(std::string_view text);

}  // namespace forensics
