// Whether one person's scores are as likely as the model expects at their ability. Negative is misfit.
#pragma once

#include "core/calibration/ability.hpp"

namespace forensics {

// NaN where the statistic has no variance, as on one item.
struct ScoreFit {
  double lz = kNaN;       // Drasgow, Levine & Williams (1985)
  double lz_star = kNaN;  // Snijders (2001): allows for the ability being estimated
};

// At the maximum likelihood ability.
ScoreFit score_fit(const AnswerPattern& answers, Population population = {});

}  // namespace forensics
