// The kernels are the quick routes of the narrow phase, for axis-aligned boxes and for inline
// shapes (see narrow/pair.h). They are written once, and compiled for each SIMD width into a table
// of functions: see one_width.h. This header picks a table.
//
// Floats only choose which face and which vertex meet. Every number that a user sees is then worked
// out in doubles, and every width gives the same bits.
#ifndef ABUT_NARROW_KERNELS_KERNELS_H
#define ABUT_NARROW_KERNELS_KERNELS_H

#include "base/simd/widths.h"
#include "narrow/pair.h"

#include <abut/narrow.h>

// batch.h defines these.
struct ab_batch;
struct ab_batch_results;
struct ab_route_rows;

typedef struct ab_kernels {
    // These two need a pair that passes both_unturned_boxes().
    abut_verdict (*overlap_boxes)(AB_PAIR);
    abut_contact (*collide_boxes)(AB_PAIR);

    // These four need a pair that passes suits_separating_axis(). The displacement of `cast` is two
    // numbers because compilers pass a vector on through memory, which stalls the processor.
    abut_verdict (*overlap)(AB_PAIR);
    abut_contact (*collide)(AB_PAIR);
    abut_gap (*distance)(AB_PAIR);
    abut_hit (*cast)(AB_PAIR, double delta_x, double delta_y);

    // Fills the results of those pairs of a batch that `list` names, which all take one route.
    void (*collide_route)(const struct ab_batch *batch, const struct ab_route_rows *list,
                          struct ab_batch_results *results);
} ab_kernels;

// Only the tables of the widths that this build holds are defined.
extern const ab_kernels ab_kernels_scalar, ab_kernels_sse2, ab_kernels_avx2, ab_kernels_neon,
    ab_kernels_wasm;

// The kernels of a width that this machine is known to run. `simd` is not ABUT_SIMD_AUTO.
AB_INLINE const ab_kernels *kernels_of(abut_simd simd) {
    switch (simd) {
#if AB_HAS_X86
    case ABUT_SIMD_AVX2:
        return &ab_kernels_avx2;
    case ABUT_SIMD_SSE2:
        return &ab_kernels_sse2;
#elif AB_HAS_NEON
    case ABUT_SIMD_NEON:
        return &ab_kernels_neon;
#elif AB_HAS_WASM
    case ABUT_SIMD_WASM:
        return &ab_kernels_wasm;
#endif
    default:
        return &ab_kernels_scalar;
    }
}

// The kernels for a user's choice of width, or null if this machine cannot run that width.
const ab_kernels *ab_kernels_for(abut_simd simd);

#endif
