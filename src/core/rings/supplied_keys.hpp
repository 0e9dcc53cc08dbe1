// Keys found outside the exam, as the programme wrote them down.
#pragma once

#include "core/rings/similarity.hpp"

namespace forensics {

struct WrittenEntry {
  std::string key;
  std::string item;
  std::string choice;
};

// `entries` must be in order of key. Those that name an item or an option that nobody chose go to
// `unmatched`.
std::vector<SuppliedKey> match_keys(const std::vector<WrittenEntry>& entries, const Exam& exam,
                                    std::vector<WrittenEntry>& unmatched);

}  // namespace forensics
