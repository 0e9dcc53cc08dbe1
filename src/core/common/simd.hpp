// Include before <hwy/foreach_target.h>: every kernel is built for the same instruction sets.
#pragma once

// Processors without AVX2 take the portable code, which halves the time to build.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4)
