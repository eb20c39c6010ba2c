// Which widths this build holds, and which of them this processor runs. A "width" is a value of
// abut_simd: an instruction set (SSE2, AVX2, NEON or WebAssembly SIMD), or plain C ("scalar").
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

// 32-bit ARM is left out, because its NEON has no doubles and flushes tiny floats to zero.
#if defined(__GNUC__) && defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(ABUT_NO_SIMD)
#define AB_HAS_NEON 1
#else
#define AB_HAS_NEON 0
#endif

// A wasm module cannot ask what its host supports, so the flag -msimd128 decides at compile time.
#if defined(__wasm_simd128__) && !defined(ABUT_NO_SIMD)
#define AB_HAS_WASM 1
#else
#define AB_HAS_WASM 0
#endif

// The number of floats in a `lanes` value (lanes.h), which is the same in every width.
enum { LANE_COUNT = 8 };

// The fastest width that this processor runs. On x86 the compiler's runtime asks the processor
// once, at start-up, so a call costs one read from memory.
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
