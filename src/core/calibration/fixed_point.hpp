// Runs an EM algorithm to its fixed point in few cycles, by Anderson acceleration (Walker & Ni 2011).
#pragma once

#include <functional>
#include <vector>

namespace forensics {

struct Cycle {
  double objective;  // at the parameters that the cycle started from
  double movement;   // the largest step that it took, in standard errors
};

struct Convergence {
  int cycles = 0;
  bool converged = false;
};

struct Effort {
  double tolerance = 1e-3;  // a step of this many standard errors changes no inference
  int max_cycles = 500;
};

// `cycle` updates the parameters in place. An extrapolation that lowers the objective is discarded.
Convergence find_fixed_point(std::vector<double>& parameters,
                             const std::function<Cycle(std::vector<double>&)>& cycle, Effort effort = {});

}  // namespace forensics
