// The separating-axis test in 32-bit lanes, for two inline shapes of which at most one is a point.
// Kernels only choose: they name a face and a vertex, or say that the call is too close. Doubles
// work out every number that a user sees.
#ifndef ABUT_NARROW_KERNELS_H
#define ABUT_NARROW_KERNELS_H

#include "base/simd.h"
#include "shape/shape.h"

// A pair, in a frame at the centre of a's core.
typedef struct ab_lane_pair {
    const abut_shape *a, *b;
    float frame_a[4], frame_b[4]; // As in ab_frame.
    float offset[2];              // From a's centre to b's.
    float clear;                  // Cores farther apart than this are of no interest.
    float error;                  // What the lanes may be off by.
} ab_lane_pair;

typedef enum ab_finding {
    FOUND_APART,  // The cores are more than `clear` apart, for all of a move.
    FOUND_NEAR,   // The cores are apart.
    FOUND_INSIDE, // The cores overlap.
    FOUND_UNSURE
} ab_finding;

// With FOUND_NEAR or FOUND_INSIDE, a face of one shape and the other's deepest vertex.
typedef struct ab_choice {
    uint8_t finding;
    uint8_t face; // Those of b are counted from 8.
    uint8_t vertex;
} ab_choice;

typedef struct ab_kernels {
    // Names no face, and stops at the first shape that has a separating axis.
    ab_finding (*overlap)(const ab_lane_pair *pair);
    // The face with the most separation.
    ab_choice (*closest)(const ab_lane_pair *pair);
    // The face that a move crosses last. `move` is its unit direction and its length.
    ab_choice (*entry)(const ab_lane_pair *pair, const float move[3]);
} ab_kernels;

extern const ab_kernels ab_kernels_scalar, ab_kernels_sse2, ab_kernels_avx2;

AB_INLINE const ab_kernels *kernels_of(abut_simd simd) {
    switch (simd) {
#if AB_HAS_X86
    case ABUT_SIMD_AVX2:
        return &ab_kernels_avx2;
    case ABUT_SIMD_SSE2:
        return &ab_kernels_sse2;
#endif
    default:
        return &ab_kernels_scalar;
    }
}

#endif
