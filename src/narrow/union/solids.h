// A union of convex solids: the common interface through which a concave shape, a tile map or a
// world is queried. The other files in this folder are:
//
//   The queries            overlap, distance, push_out, sweep, turning_sweep, cast
//   Helpers of push_out    deep_push_out, settle_push, piece_pair_set
//   Finding the pieces     posed_shape, piece_search, piece_tree_pairs, piece_cull
//   Where solids meet      internal_edges, internal_corners
//
// These terms are used throughout the folder:
// - A "solid" is one convex piece of the union. `a` is the query shape, and `b` is the union.
// - An "internal edge" is a seam where two solids lie flush. It is not part of the union's surface.
// - A "thin" piece is a point or a segment with no radius, and so has no area.
//
// A union does not store which edges are internal. A shape with area cannot reach an internal edge
// without overlapping a solid first. So they matter only where a corner meets a corner
// (internal_corners.h), and for thin pieces (internal_edges.h). Both cases are decided from the
// solids that touch at that place, so the answer is right for any filter and after any edit.
#ifndef ABUT_NARROW_UNION_SOLIDS_H
#define ABUT_NARROW_UNION_SOLIDS_H

#include "base/pose_path.h"
#include "base/region.h"
#include "base/simd/duo.h"
#include "narrow/convex/time_of_impact.h"
#include "shape/shape.h"

#include <abut/narrow.h>

// Identifies a solid. When two solids give the same time or depth, a query reports the one that
// source_before() puts first, so that results do not depend on the order of the search.
typedef struct ab_source {
    uint64_t owner; // The number of a tile layer or the handle of a body. Zero for a lone shape.
    int32_t x, y;   // The cell, for a tile.
    uint32_t piece, part; // Which convex piece of the shape, and the part that the piece is from.
} ab_source;

AB_INLINE bool source_before(const ab_source *a, const ab_source *b) {
    if (a->owner != b->owner) {
        return a->owner < b->owner;
    }
    if (a->y != b->y) {
        return a->y < b->y;
    }
    return a->x != b->x ? a->x < b->x : a->piece < b->piece;
}

// A body's handle has a nonzero generation in its upper 32 bits, and a layer's number does not.
AB_INLINE bool source_is_body(const ab_source *source) { return source->owner > UINT32_MAX; }

AB_INLINE bool source_equal(const ab_source *a, const ab_source *b) {
    return a->owner == b->owner && a->x == b->x && a->y == b->y && a->piece == b->piece;
}

// One convex solid, as a search hands it to a visitor.
typedef struct ab_solid {
    // If the solid has at most ABUT_INLINE_VERTICES vertices, they are valid only until the visitor
    // returns. A longer list of vertices stays valid.
    ab_convex convex;
    ab_source source;
    // For a one-way solid, the directions from which it blocks, such as up for a platform that can
    // be jumped through from below. `open_count` is zero for an ordinary solid.
    uint32_t open_count;
    abut_vec open[3];
} ab_solid;

AB_INLINE bool solid_is_one_way(const ab_solid *solid) { return solid->open_count > 0; }

// Whether a solid blocks a hit that has this normal. A one-way solid blocks only if the normal
// points towards one of its open directions by more than AB_ANGLE_NOISE. That margin keeps a wall
// that is vertical but for rounding from counting as a floor.
AB_INLINE bool solid_stops(const ab_solid *solid, abut_vec normal) {
    bool stops = !solid_is_one_way(solid);
    for (uint32_t i = 0; i < solid->open_count; i++) {
        stops |= vec_dot(solid->open[i], normal) > AB_ANGLE_NOISE;
    }
    return stops;
}

// A visitor returns false to end the search, and the search then returns false too.
typedef bool (*ab_solid_visitor)(void *context, const ab_solid *solid);
typedef bool (*ab_pair_visitor)(void *context, const ab_solid *a, const ab_solid *b);

// A union of solids. Each kind of union has this struct as its first member.
typedef struct ab_solids {
    // Visits every solid whose bounds meet the region, once each. It may also visit other solids.
    bool (*search)(const struct ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                   void *context);
    abut_bounds bounds;              // The bounds of all the solids.
    double grain;                    // The size of a typical solid, or zero if that is unknown.
    const abut_allocator *allocator; // For the rare query that outgrows its stack buffers.
} ab_solids;

#endif
