// Which lane widths this build holds, and which of them this processor runs.
#ifndef ABUT_BASE_SIMD_WIDTHS_H
#define ABUT_BASE_SIMD_WIDTHS_H

#include "base/strict.h"

#include <abut/base.h>

#if defined(__GNUC__) && defined(__SSE2__) && !defined(ABUT_NO_SIMD)
#define AB_HAS_X86 1
#include <emmintrin.h>
#else
#define AB_HAS_X86 0
#endif

// Not 32-bit ARM, whose NEON has no doubles and flushes tiny floats to zero.
#if defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(ABUT_NO_SIMD)
#define AB_HAS_NEON 1
#else
#define AB_HAS_NEON 0
#endif

// A wasm module cannot ask what its host runs, so -msimd128 decides.
#if defined(__wasm_simd128__) && !defined(ABUT_NO_SIMD)
#define AB_HAS_WASM 1
#else
#define AB_HAS_WASM 0
#endif

// The compiler's runtime asks the processor once, at start-up, so this is one load.
AB_INLINE abut_simd simd_best(void) {
#if AB_HAS_X86
    return __builtin_cpu_supports("avx2") ? ABUT_SIMD_AVX2 : ABUT_SIMD_SSE2;
#elif AB_HAS_NEON
    return ABUT_SIMD_NEON;
#elif AB_HAS_WASM
    return ABUT_SIMD_WASM;
#else
    return ABUT_SIMD_SCALAR;
#endif
}

#endif
