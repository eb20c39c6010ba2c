// Queries against a union of convex solids: a compound, a tile map or a world.
//
// Nothing is known beforehand about which faces of the solids are shared. A shape with area cannot
// reach a shared face without overlapping something first, so the seams matter only where corner
// meets corner (junction.c) and for shapes without area (pinch.c). Both look at just the solids
// that touch there, so the answer holds for any filter and after any edit.
#ifndef ABUT_NARROW_UNION_SOLIDS_H
#define ABUT_NARROW_UNION_SOLIDS_H

#include "base/pose_path.h"
#include "base/region.h"
#include "base/simd/duo.h"
#include "narrow/convex/time_of_impact.h"
#include "shape/shape.h"

#include <abut/narrow.h>

// Names a solid. Equal times and depths go to the one that sorts first.
typedef struct ab_source {
    uint64_t owner; // A layer or a body.
    int32_t x, y;   // A cell.
    uint32_t piece, part;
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

// A body's handle has its generation above the bits of any layer's number.
AB_INLINE bool source_is_body(const ab_source *source) { return source->owner > UINT32_MAX; }

AB_INLINE bool source_equal(const ab_source *a, const ab_source *b) {
    return a->owner == b->owner && a->x == b->x && a->y == b->y && a->piece == b->piece;
}

typedef struct ab_solid {
    // Its vertices last until the visit returns, or for good if there are more than fit inline.
    ab_convex convex;
    ab_source source;
    // A one-way solid stops only what meets it with a normal towards one of these.
    uint32_t open_count;
    abut_vec open[3];
} ab_solid;

AB_INLINE bool solid_is_one_way(const ab_solid *solid) { return solid->open_count > 0; }

// A margin above rounding keeps a wall that was turned to the vertical from counting as a floor.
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

typedef struct ab_solids {
    // Visits at least every solid whose bounds meet the region, each once.
    bool (*search)(const struct ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                   void *context);
    abut_bounds bounds;              // Of all of them.
    double grain;                    // The size of a typical one, or zero if that is unknown.
    const abut_allocator *allocator; // For the rare query that outgrows the stack.
} ab_solids;

// A shape under a pose, as solids.
typedef struct ab_posed {
    ab_solids solids;
    const abut_shape *shape;
    abut_pose pose;
} ab_posed;

// The ab_solids::search of an ab_posed.
bool ab_search_posed(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                     void *context);

AB_INLINE duo magnitude_of(duo min, duo max) { return duo_largest(duo_max(duo_neg(min), max)); }

// shape_loose_bounds(), padded against rounding.
AB_INLINE void set_posed_bounds(abut_bounds *bounds, const abut_shape *shape,
                                const abut_pose *pose) {
    duo min = duo_load(&shape->core.min), max = duo_load(&shape->core.max);
    double size = duo_x(magnitude_of(min, max));
    if (pose_is_plain(pose)) {
        min = duo_add(duo_sub(min, duo_all(shape->radius)), duo_load(&pose->at));
        max = duo_add(duo_add(max, duo_all(shape->radius)), duo_load(&pose->at));
    } else {
        abut_bounds loose = shape_loose_bounds(shape, pose);
        min = duo_from(loose.min);
        max = duo_from(loose.max);
    }
    duo padding = duo_all(rounding_error(duo_x(magnitude_of(min, max)), size));
    duo_store(&bounds->min, duo_sub(min, padding));
    duo_store(&bounds->max, duo_add(max, padding));
}

// In place: a copy of what was just written piecemeal stalls the processor.
AB_INLINE void set_posed(ab_posed *posed, const abut_shape *shape, const abut_pose *pose) {
    posed->solids.search = ab_search_posed;
    set_posed_bounds(&posed->solids.bounds, shape, pose);
    posed->solids.grain = shape_size(shape);
    posed->solids.allocator = shape_is_inline(shape) ? NULL : &shape->shared.data->allocator;
    posed->shape = shape;
    duo_store(&posed->pose.at, duo_load(&pose->at));
    duo_store(&posed->pose.turn, duo_load(&pose->turn));
    posed->pose.mirror = pose->mirror;
}

// bounds_padded() and then bounds_grown(), for a search that will read them two numbers at a time.
AB_INLINE void set_padded(abut_bounds *bounds, duo min, duo max, double extra) {
    duo padding = duo_scale(magnitude_of(min, max), AB_PADDING);
    duo_store(&bounds->min, duo_sub(duo_sub(min, padding), duo_all(extra)));
    duo_store(&bounds->max, duo_add(duo_add(max, padding), duo_all(extra)));
}

ab_posed ab_pose_shape(const abut_shape *shape, const abut_pose *pose);

// ab_shape_piece() for a convex shape, in place.
AB_INLINE void set_to_convex_shape(ab_convex *convex, const abut_shape *shape,
                                   const abut_pose *pose) {
    if (!shape_is_inline(shape) || !pose_is_plain(pose)) {
        *convex = ab_shape_piece(shape, pose, 0);
        return;
    }
    convex->vertices = shape->vertices;
    convex->count = shape->count;
    convex->mirror = false;
    convex->box = shape->form == FORM_BOX;
    convex->radius = shape->radius;
    convex->at = pose->at;
    convex->core = shape->core;
    duo_store(&convex->frame.x, duo_of(1, pose->turn.y));
    duo_store(&convex->frame.y, duo_of(-pose->turn.y, 1));
}

AB_INLINE ab_posed posed_at(const ab_posed *posed, abut_vec at) {
    abut_pose pose = posed->pose;
    pose.at = at;
    return ab_pose_shape(posed->shape, &pose);
}

// How far rounding can shift a posed shape that is up to `travel` from where it is.
AB_INLINE double posed_rounding(const ab_posed *posed, double travel) {
    double magnitude = vec_largest(posed->pose.at) + bounds_magnitude(posed->shape->core);
    return rounding_error(magnitude + travel, shape_size(posed->shape));
}

// Visits the solids that `convex` may meet within `reach`.
bool ab_search_near(const ab_convex *convex, const ab_solids *solids, const ab_reach *reach,
                    ab_solid_visitor visit, void *context);

// Visits each piece of `a` with each solid that it may meet within `reach`.
bool ab_search_pairs(const ab_posed *a, const ab_solids *b, const ab_reach *reach,
                     ab_pair_visitor visit, void *context);

// One-way solids do not count in these two.
abut_verdict ab_solids_overlap(const ab_posed *a, const ab_solids *b);
abut_contact ab_solids_push_out(const ab_posed *a, const ab_solids *b, double max_depth,
                                ab_source *source);

// The same, among the pushes that `allows` accepts. Null accepts all. When it refuses a push that
// lies on a walk, it moves the walk on to the next place worth trying, or leaves it if none is
// left. `pairs` is room to work in.
struct ab_piece_pairs;
struct ab_walk;
typedef bool (*ab_exit_test)(const ab_posed *a, const ab_solids *b, abut_vec push,
                             struct ab_walk *walk);
abut_contact ab_solids_push_out_if(const ab_posed *a, const ab_solids *b, double max_depth,
                                   ab_exit_test allows, struct ab_piece_pairs *pairs,
                                   ab_source *source);

// The solid, not a one-way one, that a shape is deepest in by itself.
typedef struct ab_deepest_overlap {
    bool found;
    double depth;
    abut_vec normal;
    ab_source source;
} ab_deepest_overlap;

ab_deepest_overlap ab_find_deepest(const ab_posed *a, const ab_solids *b);

// Moves `*push` by no more than `leeway`, so that `a` is free there after all. Returns whether it
// is.
bool ab_settle(const ab_posed *a, const ab_solids *b, double leeway, abut_vec *push);

// The nearest solid that is not one-way. If none is within `margin`, the distance may be infinite.
abut_gap ab_solids_distance(const ab_posed *a, const ab_solids *b, double margin);

// The first thing that a sweep meets.
typedef struct ab_strike {
    abut_status status;
    bool hit;
    ab_impact impact;
    abut_vec point;
    double lead; // How much earlier, as a share of the move, the path passed a corner.
    uint32_t part_a;
    ab_source source;
    bool one_way;
} ab_strike;

AB_INLINE bool strikes_before(double t, const ab_source *source, const ab_strike *strike) {
    return !strike->hit || t < strike->impact.t ||
           (t == strike->impact.t && source_before(source, &strike->source));
}

// A body that is partway through one plank of a row would meet the corner of the next. Returns
// whether the corner that it has met is such a seam, of a row that it already overlaps.
bool ab_is_one_way_seam(const ab_convex *a, abut_vec corner, const ab_solids *b, double rounding);

// For a shape that starts free, and a move that is no standstill.
ab_strike ab_solids_sweep(const ab_posed *a, abut_vec delta, const ab_solids *b);

// The same in one search for a convex shape with area, which may start in a solid. It then sets
// `*inside`, and strikes nothing.
ab_strike ab_solids_sweep_if_free(const ab_posed *a, abut_vec delta, const ab_solids *b,
                                  bool *inside);

// From any start. `max_depth` limits the search for the normal of a start inside.
abut_hit ab_solids_cast(const ab_posed *a, const ab_travel *travel, const ab_solids *b,
                        double max_depth, ab_source *source);

AB_INLINE abut_hit hit_from_inside(const abut_contact *start) {
    abut_vec point =
        start->point_count == 2 ? vec_middle(start->points[0], start->points[1]) : start->points[0];
    return (abut_hit){.hit = true,
                      .inside = true,
                      .normal = start->normal,
                      .point = point,
                      .part_a = start->part_a,
                      .part_b = start->part_b};
}

#endif
