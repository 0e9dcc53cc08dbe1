// Fingerprints an exam's data, to tell later whether it has changed. It is not cryptographic.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/data/exam.hpp"

namespace forensics {

// One for each sitting, from its own rows alone, so it stays the same as other sittings come and go.
// `seconds` stands in for the log times, whose last bits depend on the maths library.
std::vector<std::uint64_t> sitting_digests(const Exam& exam, std::span<const float> seconds);

// Sixteen hexadecimal digits: a sum over the sittings, each bound to its ids.
std::string exam_digest(const Exam& exam, std::span<const std::uint64_t> sitting_digests);

}  // namespace forensics
