// Which lane widths this build holds, and which of them this processor runs.
#ifndef ABUT_BASE_SIMD_H
#define ABUT_BASE_SIMD_H

#include "base/strict.h"

#include <abut/base.h>

#if defined(__GNUC__) && defined(__SSE2__) && !defined(ABUT_NO_SIMD)
#define AB_HAS_X86 1
#include <emmintrin.h>
#else
#define AB_HAS_X86 0
#endif

// The compiler's runtime asks the processor once, at start-up, so this is one load.
AB_INLINE abut_simd simd_best(void) {
#if AB_HAS_X86
    return __builtin_cpu_supports("avx2") ? ABUT_SIMD_AVX2 : ABUT_SIMD_SSE2;
#else
    return ABUT_SIMD_SCALAR;
#endif
}

#endif
