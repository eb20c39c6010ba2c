// Sweeps rings from top to bottom, to find the winding number of every area between their edges and
// the boundary of those that are covered. Edges that lie on one another add up, so spikes, slits
// and bridges vanish.
#ifndef ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_H
#define ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_H

#include "shape/builder.h"
#include "shape/decompose/sweep_line_status.h"

typedef struct ab_ring {
    uint32_t first, count;
    int32_t weight; // What it adds to the winding number of an area that it circles clockwise.
} ab_ring;

// The caller's rings. Edge i runs from vertex i to the next of its ring.
typedef struct ab_outline {
    const abut_vec *points;
    ab_ring *rings;
    uint32_t *ring_of; // For each vertex.
    uint32_t count, ring_count;
} ab_outline;

AB_INLINE abut_vec outline_point(const ab_outline *outline, uint32_t vertex) {
    return without_specks(outline->points[vertex]);
}

AB_INLINE uint32_t outline_next(const ab_outline *outline, uint32_t vertex) {
    const ab_ring *ring = &outline->rings[outline->ring_of[vertex]];
    return vertex + 1 < ring->first + ring->count ? vertex + 1 : ring->first;
}

AB_INLINE uint32_t outline_previous(const ab_outline *outline, uint32_t vertex) {
    const ab_ring *ring = &outline->rings[outline->ring_of[vertex]];
    return vertex > ring->first ? vertex - 1 : ring->first + ring->count - 1;
}

typedef struct ab_border {
    uint32_t top, bottom; // Of ab_boundary::corners.
    bool opens;           // Whether the covered side is the right one.
} ab_border;

// Borders meet only at their ends, and no corner merely joins two of them in a straight line.
typedef struct ab_boundary {
    abut_vec *corners;  // In the order of vec_before().
    ab_border *borders; // By their tops, then from left to right.
    uint32_t corner_count, border_count;
} ab_boundary;

// A set of winding numbers. Those far from zero share a bit.
AB_INLINE uint32_t winding_bit(int32_t winding) {
    return 1U << (winding < -8 ? 0 : 8 + (winding < 8 ? winding : 8));
}

typedef struct ab_findings {
    bool crossed; // Two edges cross between their ends. The sweep stopped there.
    uint32_t crossing[2];
    uint32_t windings, allowed; // Sets: those that were met, and those that are right.
    // The first area that is wrong starts at `wrong_at`, right of the line to `wrong_toward`.
    abut_vec wrong_at, wrong_toward;
    abut_vec knot; // Of the vertices by a wrong area, the one most like a crossing.
} ab_findings;

typedef struct ab_sweep {
    const ab_outline *outline;
    ab_boundary boundary; // From the last run.
    ab_findings found;    // Likewise.
    ab_front front;
    struct ab_stop *stops;
    struct ab_bundle *bundles;
    struct ab_spoke *spokes;
    uint32_t stop_count, knot_rank;
} ab_sweep;

// Returns whether the memory could be had. Free the sweep either way.
bool ab_sweep_begin(ab_sweep *sweep, const ab_outline *outline, const abut_allocator *allocator);
void ab_sweep_free(ab_sweep *sweep, const abut_allocator *allocator);

// Includes a ring in the next run.
void ab_sweep_add(ab_sweep *sweep, uint32_t ring);

// Returns whether no edges cross and all windings are in the set `allowed`. If that has both +1 and
// -1, only the one that is met first stays in it.
bool ab_sweep_run(ab_sweep *sweep, uint32_t allowed);

#endif
