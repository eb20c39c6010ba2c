// A sweep line that passes over an outline's rings from top to bottom. It detects edges that cross
// (as in the Shamos-Hoey algorithm), computes the winding number of every area between the edges,
// and records the borders of the filled area, where the winding number is not zero.
//
// Edges that lie on one another add their windings. So a spike, a slit or a bridge to a hole, whose
// two edges run in opposite directions, cancels out and leaves no border.
#ifndef ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_H
#define ABUT_SHAPE_DECOMPOSE_SWEEP_LINE_H

#include "shape/builder.h"
#include "shape/decompose/sweep_line_status.h"

// One closed loop of an outline: the outer edge or a hole.
typedef struct ab_ring {
    uint32_t first, count; // The ring's range in ab_outline::points.
    // What the ring adds to the winding number of an area that it circles clockwise.
    int32_t weight;
} ab_ring;

// The rings that the user gave. Edge i runs from vertex i to the next vertex of the same ring.
typedef struct ab_outline {
    const abut_vec *points;
    ab_ring *rings;
    uint32_t *ring_of; // The ring that each vertex belongs to.
    uint32_t count, ring_count;
} ab_outline;

AB_INLINE abut_vec outline_point(const ab_outline *outline, uint32_t vertex) {
    return flush_tiny_coordinates(outline->points[vertex]);
}

AB_INLINE uint32_t outline_next(const ab_outline *outline, uint32_t vertex) {
    const ab_ring *ring = &outline->rings[outline->ring_of[vertex]];
    return vertex + 1 < ring->first + ring->count ? vertex + 1 : ring->first;
}

AB_INLINE uint32_t outline_previous(const ab_outline *outline, uint32_t vertex) {
    const ab_ring *ring = &outline->rings[outline->ring_of[vertex]];
    return vertex > ring->first ? vertex - 1 : ring->first + ring->count - 1;
}

// A straight edge of the filled area.
typedef struct ab_border {
    uint32_t top, bottom; // Indices into ab_filled_area::corners.
    bool is_left;         // This is a left border: the filled area lies to its right.
} ab_border;

// The filled area, as a list of borders. Borders meet only at their ends, and no corner merely
// joins two borders in a straight line.
typedef struct ab_filled_area {
    abut_vec *corners;  // Sorted by vec_before().
    ab_border *borders; // Sorted by their top corners, then from left to right.
    uint32_t corner_count, border_count;
} ab_filled_area;

// The bit that stands for a winding number in a set of them. Numbers are clamped to the range from
// -8 to 8, since only those near zero need to be told apart.
AB_INLINE uint32_t winding_bit(int32_t winding) {
    return 1U << (winding < -8 ? 0 : 8 + (winding < 8 ? winding : 8));
}

// What a run of the sweep line found. An area is "wrong" if its winding number is not allowed.
typedef struct ab_ring_findings {
    bool crossed;         // Two edges cross away from their ends. The run stopped on finding them.
    uint32_t crossing[2]; // The two edges, if `crossed` is set.
    uint32_t windings, allowed; // Sets of winding_bit(): the numbers found, and those allowed.
    // The first wrong area has its top at `wrong_at`, and lies right of the line from there to
    // `wrong_toward`.
    abut_vec wrong_at, wrong_toward;
    abut_vec suspect; // The vertex of a wrong area at which the rings most likely cross.
} ab_ring_findings;

typedef struct ab_sweep_line {
    const ab_outline *outline;
    ab_filled_area area; // The result of the last run.
    ab_ring_findings found;
    // The remaining fields are working state.
    ab_line_status active;
    struct ab_vertex_event *events;
    struct ab_edge_bundle *bundles;
    struct ab_outgoing_edge *outgoing;
    uint32_t event_count, suspect_rank;
} ab_sweep_line;

// Returns false if memory ran out. Call ab_sweep_line_free() either way.
bool ab_sweep_line_begin(ab_sweep_line *sweep_line, const ab_outline *outline,
                         const abut_allocator *allocator);
void ab_sweep_line_free(ab_sweep_line *sweep_line, const abut_allocator *allocator);

// Includes a ring in the next run, and in that run only.
void ab_sweep_line_add_ring(ab_sweep_line *sweep_line, uint32_t ring);

// Passes the sweep line over the rings that were added. Returns true if no edges cross and every
// winding number is in the set `allowed`. If the set has both +1 and -1, whichever is found first
// rules out the other, so a ring may run either way but not both.
bool ab_sweep_line_run(ab_sweep_line *sweep_line, uint32_t allowed);

#endif
