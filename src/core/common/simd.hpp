// Include before <hwy/foreach_target.h>: every kernel is built for the same instruction sets.
#pragma once

// Processors without AVX2 take the portable code, which halves the time to build. Vectors of no fixed size
// have no arithmetic operators.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
