// ab_posed: a shape under a pose. It is the query shape of every query in this folder, and is also
// a union of solids itself, with one solid for each convex piece. Make one with ab_pose_shape(),
// from piece_search.h.
#ifndef ABUT_NARROW_UNION_POSED_SHAPE_H
#define ABUT_NARROW_UNION_POSED_SHAPE_H

#include "narrow/union/solids.h"

typedef struct ab_posed {
    ab_solids solids; // Comes first, so that a pointer to it can be cast to the ab_posed.
    const abut_shape *shape;
    abut_pose pose;
} ab_posed;

// bounds_magnitude() of the bounds from `min` to `max`, in both halves of the result.
AB_INLINE duo magnitude_of(duo min, duo max) { return duo_largest(duo_max(duo_neg(min), max)); }

// Sets `*bounds` to shape_loose_bounds(), padded by one rounding_error().
AB_INLINE void set_posed_bounds(abut_bounds *bounds, const abut_shape *shape,
                                const abut_pose *pose) {
    duo min = duo_load(&shape->core.min), max = duo_load(&shape->core.max);
    double size = duo_x(magnitude_of(min, max));
    if (pose_is_translation(pose)) {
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

// Sets `*bounds` to the bounds from `min` to `max`, padded as by bounds_padded() and then grown by
// `extra`. Each corner is stored with one SIMD write, because searches load it with one SIMD read.
AB_INLINE void set_padded_bounds(abut_bounds *bounds, duo min, duo max, double extra) {
    duo padding = duo_scale(magnitude_of(min, max), AB_PADDING);
    duo_store(&bounds->min, duo_sub(duo_sub(min, padding), duo_all(extra)));
    duo_store(&bounds->max, duo_add(duo_add(max, padding), duo_all(extra)));
}

// Sets `*convex` to ab_shape_piece() of a convex shape. The common case, an inline shape that is
// only translated, is written directly and needs no call or copy.
AB_INLINE void set_to_convex_shape(ab_convex *convex, const abut_shape *shape,
                                   const abut_pose *pose) {
    if (!shape_is_inline(shape) || !pose_is_translation(pose)) {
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
    duo_store(&convex->basis.x, duo_of(1, pose->turn.y));
    duo_store(&convex->basis.y, duo_of(-pose->turn.y, 1));
}

// How far rounding can shift a posed shape, anywhere within the distance `travel` of its position.
AB_INLINE double posed_rounding(const ab_posed *posed, double travel) {
    double magnitude = vec_largest(posed->pose.at) + bounds_magnitude(posed->shape->core);
    return rounding_error(magnitude + travel, shape_size(posed->shape));
}

AB_INLINE uint32_t posed_piece_count(const ab_posed *posed) {
    return shape_is_convex(posed->shape) ? 1 : posed->shape->shared.data->piece_count;
}

AB_INLINE void set_solid_to_piece(ab_solid *solid, const ab_posed *posed, uint32_t index) {
    solid->convex = ab_shape_piece(posed->shape, &posed->pose, index);
    solid->source = (ab_source){.piece = index, .part = shape_piece_part(posed->shape, index)};
    solid->open_count = 0;
}

#endif
