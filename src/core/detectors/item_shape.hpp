// Tests each item alone, with no baseline: do its right answers hold a group of very quick ones that the
// other items' do not? Only a large gain in speed shows this way.
#pragma once

#include "core/analysis/evidence.hpp"
#include "core/honest/residuals.hpp"

namespace forensics {

Evidence item_shape(const Responses& responses, const Residuals& residuals);

}  // namespace forensics
