// Keeping a body's axis-aligned bounds up to date. The bounds relative to the body's position are
// cached, so a move without a turn only adds the position to them.
#ifndef ABUT_WORLD_BODIES_BOUNDS_H
#define ABUT_WORLD_BODIES_BOUNDS_H

#include "base/simd/widths.h"
#include "world/bodies/bodies.h"

// Recomputes a body's relative bounds, its ab_bounds_fit and its bounds. Call it after a change to
// the body's turn, facing or hitboxes.
void ab_update_body_bounds(ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes);

// Bounds are padded by this fraction of the position's larger coordinate (four ulps), to cover the
// rounding in any test of two bodies.
#define AB_POSITION_SLACK 0x1p-50

// Sets a body's position, and its bounds to match. It does not tell the broad phase.
AB_INLINE void place_body(const ab_bodies *bodies, uint32_t slot, abut_vec at) {
#if AB_HAS_X86
    __m128 reach = _mm_loadu_ps(&bodies->relative_bounds[slot].left);
    __m128d both = _mm_loadu_pd(&at.x), size = _mm_andnot_pd(_mm_set1_pd(-0.0), both);
    __m128d slack = _mm_max_pd(size, _mm_shuffle_pd(size, size, 1)) * AB_POSITION_SLACK;
    abut_bounds *bounds = &bodies->bounds[slot];
    _mm_storeu_pd(&bodies->poses[slot].at.x, both);
    _mm_storeu_pd(&bounds->min.x, both + (_mm_cvtps_pd(reach) - slack));
    _mm_storeu_pd(&bounds->max.x, both + (_mm_cvtps_pd(_mm_movehl_ps(reach, reach)) + slack));
#else
    ab_relative_bounds reach = bodies->relative_bounds[slot];
    double slack = vec_largest(at) * AB_POSITION_SLACK;
    bodies->poses[slot].at = at;
    bodies->bounds[slot] =
        (abut_bounds){{at.x + (reach.left - slack), at.y + (reach.top - slack)},
                      {at.x + (reach.right + slack), at.y + (reach.bottom + slack)}};
#endif
}

// Extends a fast body's bounds to cover the start of its sweep. Call it after place_body().
AB_INLINE void extend_bounds_to_start(const ab_bodies *bodies, uint32_t slot) {
    if (bodies->traits[slot] & TRAIT_FAST) {
        abut_vec at = bodies->poses[slot].at;
        abut_bounds now = bodies->bounds[slot];
        place_body(bodies, slot, bodies->starts[slot].at);
        bodies->poses[slot].at = at;
        bodies->bounds[slot] = bounds_join(now, bodies->bounds[slot]);
    }
}

#endif
