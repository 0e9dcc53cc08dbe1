// Tests each item alone: do the monitored sittings hold more surprisingly quick, right answers than the
// reference does? It compares the two samples with each other and not with a model, so it holds however
// small the reference is and however badly the item fits.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/honest/residuals.hpp"

namespace forensics {

// The p-value is NaN for an item that either side has not answered.
Evidence item_shift(const Responses& responses, const Residuals& residuals, const Mask& is_reference);

}  // namespace forensics
