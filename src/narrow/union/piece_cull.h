// A quick separating axis test that rules out one piece of a shape. Both searches of piece trees
// use it at their leaves.
#ifndef ABUT_NARROW_UNION_PIECE_CULL_H
#define ABUT_NARROW_UNION_PIECE_CULL_H

#include "shape/shape.h"

AB_INLINE void set_box_corners(abut_vec corners[4], abut_bounds box) {
    corners[0] = box.min;
    corners[1] = vec(box.max.x, box.min.y);
    corners[2] = box.max;
    corners[3] = vec(box.min.x, box.max.y);
}

// Whether all of `points`, swept by `displacement`, stay more than `margin` outside one edge of the
// piece `index`. The bounds of a long slanted piece rule out little, and this test is much cheaper
// than a query. Pieces with more than ABUT_INLINE_VERTICES vertices are not tested.
AB_INLINE bool piece_edge_separates(const ab_shape_data *data, uint32_t index,
                                    const abut_vec *points, uint32_t count, abut_vec displacement,
                                    double margin) {
    const ab_piece *piece = &data->pieces[index];
    const abut_vec *vertices = data->vertices + piece->first;
    double clearance = piece->radius + margin +
                       rounding_error(0, bounds_magnitude(piece->core) + vec_largest(displacement));
    for (uint32_t i = 0, last = piece->count - 1;
         i < piece->count && piece->count <= ABUT_INLINE_VERTICES; last = i++) {
        abut_vec normal = vec_outward(vec_sub(vertices[i], vertices[last]));
        double height = INFINITY;
        for (uint32_t k = 0; k < count; k++) {
            height = lesser(height, vec_dot(normal, vec_sub(points[k], vertices[i])));
        }
        // The normal is not of unit length. |x| + |y| is at least its length, and needs no square
        // root.
        if (height + lesser(vec_dot(normal, displacement), 0) >
            clearance * (fabs(normal.x) + fabs(normal.y))) {
            return true;
        }
    }
    return false;
}

#endif
