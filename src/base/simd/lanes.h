// Eight floats, worked on together. Define AB_LANES_AVX2, AB_LANES_SSE2, AB_LANES_NEON,
// AB_LANES_WASM or nothing (scalar) before including this. Every width has eight lanes and rounds
// each lane alike, so a kernel gives the same bits on all of them. Mark each function that uses
// lanes with LANES_FUNCTION.
//
//   lanes_min(a, b)    a < b ? a : b          lanes_above(a, b)      bit i: a[i] > b[i]
//   lanes_max(a, b)    a > b ? a : b          lanes_if_above(a, b, yes, no)
//   lanes_largest(a)   the largest lane, in every lane
#ifndef ABUT_BASE_SIMD_LANES_H
#define ABUT_BASE_SIMD_LANES_H

#include "base/strict.h"

#include <stdint.h>

enum { LANE_COUNT = 8 };

#if defined(AB_LANES_AVX2)
#include "base/simd/lanes_avx2.h"
#else
#if defined(AB_LANES_SSE2)
#include "base/simd/quad_sse2.h"
#elif defined(AB_LANES_NEON)
#include "base/simd/quad_neon.h"
#elif defined(AB_LANES_WASM)
#include "base/simd/quad_wasm.h"
#else
#include "base/simd/quad_scalar.h"
#endif
#include "base/simd/lanes_from_quads.h"
#endif

// a.x * b.x + a.y * b.y
LANES_INLINE lanes lanes_dot(lanes ax, lanes ay, lanes bx, lanes by) {
    return lanes_add(lanes_mul(ax, bx), lanes_mul(ay, by));
}

LANES_INLINE lanes lanes_neg(lanes a) { return lanes_sub(lanes_all(0), a); }

#endif
