// Item parameters that come from a programme's own bank.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/calibration/calibration.hpp"

namespace forensics {

// What the bank's location parameter is: b in D a (ability - b), or d in D (a ability + d).
enum class Convention : std::uint8_t { kDifficulty, kIntercept };

struct BankFormat {
  Convention convention = Convention::kDifficulty;
  double scaling = 1;  // D
};

// Converts one row of a bank, whose `difficulty` holds the location, to difficulties and D = 1. NaN marks a
// NULL. Throws, naming the item, where a value is impossible.
ItemParameters read_bank_item(std::string_view name, ItemParameters row, const BankFormat& format);

// Throws, with the likely cause, if these converted parameters plainly do not describe the responses. Drift
// and leaks are far too small to fail it, and too few responses cannot.
void check_bank_fits(const Responses& responses, const std::vector<ItemParameters>& items,
                     const BankFormat& format);

}  // namespace forensics
