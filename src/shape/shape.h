// What is inside an abut_shape.
#ifndef ABUT_SHAPE_SHAPE_H
#define ABUT_SHAPE_SHAPE_H

#include "base/error.h"
#include "shape/convex.h"

#include <abut/shape.h>
#include <stdatomic.h>

typedef enum ab_form {
    FORM_NONE,    // Bad, released or zeroed.
    FORM_BOX,     // The core is its own bounds: a point, an axis-aligned segment or box.
    FORM_POLYGON, // Any other core that fits inline.
    FORM_LARGE,   // One convex piece in shared memory.
    FORM_PIECES   // Several convex pieces in shared memory.
} ab_form;

// What a batch of pairs needs to know of a shape. All but the first are inline, and are drawn about
// their own origin.
typedef enum ab_shape_kind { SHAPE_OTHER, SHAPE_CIRCLE, SHAPE_BOX, SHAPE_POLYGON } ab_shape_kind;

// The rows of abut_shape::lanes. Vertices are measured from lanes_origin(), and none is farther
// from it than abut_shape::extent. Normal i belongs to the edge from vertex i. Spare lanes repeat
// lane 0.
enum { LANE_X, LANE_Y, LANE_NORMAL_X, LANE_NORMAL_Y };

// One convex piece of a shape in shared memory.
typedef struct ab_piece {
    abut_bounds core;
    double radius;
    uint32_t first, count; // Of abut_shape_data::vertices.
    uint32_t part;
    bool box;
} ab_piece;

// One block holds this and the arrays that it points to.
typedef struct abut_shape_data {
    atomic_size_t references;
    abut_allocator allocator;
    size_t bytes;
    uint32_t piece_count, vertex_count;
    bool all_have_area;
    bool disjoint; // It is known that no two pieces overlap.
    ab_piece *pieces;
    abut_vec *vertices;
    abut_bounds *tree; // See shape/index.h.
    uint32_t *leaves;
} ab_shape_data;

// What abut_point() returns.
extern const abut_shape ab_origin;

AB_INLINE abut_status check_shape(const abut_shape *shape) {
    if (!shape) {
        return ABUT_BAD_ARGUMENT;
    }
    return shape->form != FORM_NONE ? ABUT_OK : first_failure(shape->status, ABUT_NO_VERTICES);
}

AB_INLINE abut_status check_posed(const abut_shape *shape, const abut_pose *pose) {
    return first_failure(check_shape(shape), check_pose(pose));
}

AB_INLINE bool shape_is_inline(const abut_shape *shape) { return shape->form <= FORM_POLYGON; }
AB_INLINE bool shape_is_convex(const abut_shape *shape) { return shape->form != FORM_PIECES; }

// Whether every piece has area.
AB_INLINE bool shape_has_area(const abut_shape *shape) {
    return shape_is_inline(shape) ? shape->count > 2 || shape->radius > 0
                                  : shape->shared.data->all_have_area;
}

AB_INLINE bool shape_is_disjoint(const abut_shape *shape) {
    return shape_is_convex(shape) || shape->shared.data->disjoint;
}

// The longer side of the shape's own bounds.
AB_INLINE double shape_size(const abut_shape *shape) {
    return bounds_size(shape->core) + 2 * shape->radius;
}

// Most shapes are drawn about their own origin, and then the lanes need no other.
AB_INLINE abut_vec lanes_origin(const abut_shape *shape) {
    return shape->off_center ? bounds_center(shape->core) : vec(0, 0);
}

AB_INLINE abut_shape shape_failed(abut_status status) { return (abut_shape){.status = status}; }

// Piece `index` of a good shape, under a pose. A convex shape has the one piece 0.
ab_convex ab_shape_piece(const abut_shape *shape, const abut_pose *pose, uint32_t index);

AB_INLINE uint32_t shape_piece_part(const abut_shape *shape, uint32_t index) {
    return shape_is_convex(shape) ? 0 : shape->shared.data->pieces[index].part;
}

// Tight bounds, unchecked.
abut_bounds ab_shape_bounds(const abut_shape *shape, const abut_pose *pose);

// Bounds that take constant time, and are tight unless the pose is oblique.
AB_INLINE abut_bounds shape_loose_bounds(const abut_shape *shape, const abut_pose *pose) {
    abut_bounds core = shape->core;
    if (!pose_is_plain(pose)) {
        ab_frame frame = frame_of(pose);
        core = frame_bounds(&frame, core);
    }
    return bounds_moved(bounds_grown(core, shape->radius), pose->at);
}

// By content, for good shapes.
bool ab_shape_equal(const abut_shape *a, const abut_shape *b);
uint64_t ab_shape_hash(const abut_shape *shape);

// From a core that is strictly convex, clockwise and at most ABUT_INLINE_VERTICES long.
abut_shape ab_inline_shape(const abut_vec *vertices, uint32_t count, double radius);

// A box with exactly these corners, grown by `radius`.
abut_shape ab_shape_from_bounds(abut_bounds core, double radius);

#endif
