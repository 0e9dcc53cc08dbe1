// Tests each item alone: do the monitored sittings hold more surprisingly quick, right answers than a
// baseline does? It compares the two samples with each other and not with a model, so it holds however
// small the baseline is and however badly the item fits.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/data/exam.hpp"
#include "core/honest/residuals.hpp"

namespace forensics {

// The reference or, failing that, the earliest quarter, half and three quarters of the sittings. None
// without dates.
std::vector<Mask> baselines_of(const Exam& exam);

// The p-value is NaN for an item that either side has not answered.
Evidence item_shift(const Responses& responses, const Residuals& residuals,
                    const std::vector<Mask>& baselines);

// The line of evidence, from p-values that allow for every comparison made.
Evidence shift_evidence(std::vector<double> log_p);

}  // namespace forensics
