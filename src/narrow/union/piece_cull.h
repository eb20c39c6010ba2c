// What the searches of one index and of two have in common.
#ifndef ABUT_NARROW_UNION_PIECE_CULL_H
#define ABUT_NARROW_UNION_PIECE_CULL_H

#include "shape/shape.h"

// The true inverse of a frame, since a turn may be a little off unit length.
AB_INLINE ab_frame frame_undoing(const ab_frame *frame) {
    ab_frame back = frame_inverse(frame);
    double scale = 1 / vec_dot(frame->x, frame->x);
    return (ab_frame){vec_scale(back.x, scale), vec_scale(back.y, scale)};
}

AB_INLINE void set_corners(abut_vec corners[4], abut_bounds box) {
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
}

// The bounds of a long thin piece say little. One of its own edges often shows that some points,
// swept by `sweep`, stay more than `margin` from it, for much less than a query costs.
AB_INLINE bool is_behind_an_edge(const ab_shape_data *data, uint32_t index, const abut_vec *points,
                                 uint32_t count, abut_vec sweep, double margin) {
    const ab_piece *piece = &data->pieces[index];
    const abut_vec *vertices = data->vertices + piece->first;
    double clear = piece->radius + margin +
                   rounding_error(0, bounds_magnitude(piece->core) + vec_largest(sweep));
    for (uint32_t i = 0, last = piece->count - 1;
         i < piece->count && piece->count <= ABUT_INLINE_VERTICES; last = i++) {
        abut_vec normal = vec_outward(vec_sub(vertices[i], vertices[last]));
        double height = INFINITY;
        for (uint32_t k = 0; k < count; k++) {
            height = lesser(height, vec_dot(normal, vec_sub(points[k], vertices[i])));
        }
        if (height + lesser(vec_dot(normal, sweep), 0) >
            clear * (fabs(normal.x) + fabs(normal.y))) {
            return true;
        }
    }
    return false;
}

#endif
