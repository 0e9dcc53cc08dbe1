// Turns sorted rows into one response for each item that a sitting saw.
#pragma once

#include "core/data/exam.hpp"
#include "core/data/quality.hpp"
#include "core/data/staged_rows.hpp"

namespace forensics {

// Merges visits, refuses other repeats, drops items not seen, and blanks the times and options that cannot
// be used. The exam supplies the names and each sitting's start, which is brought up to date.
void tidy_rows(StagedRows& rows, Exam& exam, QualityLog& quality);

// Each response's place in its sitting, from 0. Ties go by item, and unknown positions come last.
std::vector<std::uint16_t> presentation_order(const std::vector<float>& position, const Exam& exam);

}  // namespace forensics
