// Stores a run's similar pairs, its rings and its scores on leaked keys.
#pragma once

#include "core/rings/similarity.hpp"

#include "pg/workflow/run.hpp"

namespace forensics::pg {

void store_similarity(const Run& run, const Exam& exam, const Similarity& similarity);

}  // namespace forensics::pg
