// Sweeping a shape in a straight line through a union of solids, to find what it hits first. The
// normal of a hit is always that of an exposed face, and never that of an internal edge.
#ifndef ABUT_NARROW_UNION_SWEEP_H
#define ABUT_NARROW_UNION_SWEEP_H

#include "narrow/union/piece_search.h"

// The result of a sweep.
typedef struct ab_solids_hit {
    abut_status status;
    bool hit;
    ab_impact impact;
    abut_vec point; // The point of contact, in the world.
    // A thin shape can slip past a corner and hit a face farther on. This is how long before
    // `impact.t` it passed the corner, as a fraction of the move.
    double lead;
    uint32_t part_a;  // The part of the swept shape that hit.
    ab_source source; // The solid that was hit.
    bool one_way;     // The solid that was hit is one-way.
} ab_solids_hit;

// Whether a hit on `source` at the time `t` comes before `*hit`, which may be a miss.
AB_INLINE bool hit_comes_before(double t, const ab_source *source, const ab_solids_hit *hit) {
    return !hit->hit || t < hit->impact.t ||
           (t == hit->impact.t && source_before(source, &hit->source));
}

// A shape that is partway through one solid in a row of one-way solids would catch on the corner of
// the next. Returns whether the point `corner` is such a seam: it touches a one-way solid that `a`
// already overlaps.
bool ab_is_one_way_seam(const ab_convex *a, abut_vec corner, const ab_solids *b, double rounding);

// Sweeps `a` by `delta`. `a` must not overlap the solids at the start, and `delta` must not be a
// standstill (see is_standstill()).
ab_solids_hit ab_solids_sweep(const ab_posed *a, abut_vec delta, const ab_solids *b);

// An overlap test and a sweep in a single search, for a convex shape with area. If `a` starts
// inside a solid, sets `*inside` and returns a miss.
ab_solids_hit ab_solids_sweep_if_free(const ab_posed *a, abut_vec delta, const ab_solids *b,
                                      bool *inside);

// Whether a body that is `depth` deep in the one-way solid `b` is really passing through it.
// Nothing pushes a body out of a one-way solid, so one that stands on it may have sunk in by a few
// roundings, and that must not count.
AB_INLINE bool is_partway_in(const ab_convex *a, const ab_convex *b, double depth) {
    return depth > greater(4 * pair_rounding(a, b), pair_tolerance(a, b));
}

#endif
