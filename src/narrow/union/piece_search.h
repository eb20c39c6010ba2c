// Finding the candidates for a query: the solids near a convex piece, and the pairs of a shape's
// pieces and solids that may meet.
#ifndef ABUT_NARROW_UNION_PIECE_SEARCH_H
#define ABUT_NARROW_UNION_PIECE_SEARCH_H

#include "narrow/union/posed_shape.h"

// The ab_solids::search of an ab_posed, which visits the shape's pieces.
bool ab_search_posed(const ab_solids *solids, const ab_region *region, ab_solid_visitor visit,
                     void *context);

// Like ab_pose_shape(), but writes the fields directly. Copying a struct that was just written
// field by field stalls the processor (store forwarding fails).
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

// The result points to `shape`, and holds a copy of `pose`.
ab_posed ab_pose_shape(const abut_shape *shape, const abut_pose *pose);

// The same shape with the same rotation, at the position `at`.
AB_INLINE ab_posed posed_at(const ab_posed *posed, abut_vec at) {
    abut_pose pose = posed->pose;
    pose.at = at;
    return ab_pose_shape(posed->shape, &pose);
}

// Visits the solids that `convex` may meet within `reach`.
bool ab_search_near(const ab_convex *convex, const ab_solids *solids, const ab_reach *reach,
                    ab_solid_visitor visit, void *context);

// Visits each pair of a piece of `a` and a solid of `b` that may meet when `a` is swept and grown
// by `reach`.
bool ab_search_pairs(const ab_posed *a, const ab_solids *b, const ab_reach *reach,
                     ab_pair_visitor visit, void *context);

#endif
