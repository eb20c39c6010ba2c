// The private layout of an abut_shape, and the basic operations on one.
//
// A shape is one or more convex "pieces". Each piece is a "core" (a point, a segment or a convex
// polygon) grown by a radius. A "part" is what the user calls a component: a compound's shape, a
// mesh's triangle or a chain's segment. One part can have many pieces.
//
// A convex shape of up to ABUT_INLINE_VERTICES vertices is "inline": it is stored wholly in the
// abut_shape. Any other shape points to reference-counted data.
#ifndef ABUT_SHAPE_SHAPE_H
#define ABUT_SHAPE_SHAPE_H

#include "base/error.h"
#include "shape/convex.h"

#include <abut/shape.h>
#include <stdatomic.h>

// The values of abut_shape::form: how a shape is stored.
typedef enum ab_form {
    FORM_NONE,    // The shape is bad, released or zeroed.
    FORM_BOX,     // Inline. The core is a point, an axis-aligned segment or an axis-aligned box.
    FORM_POLYGON, // Inline, with any other core.
    FORM_LARGE,   // One convex piece with too many vertices to be inline.
    FORM_PIECES   // Several pieces. `core` bounds them with their radii, and `radius` is zero.
} ab_form;

// The values of abut_shape::kind, by which a batch of pairs chooses its SIMD kernel. SHAPE_OTHER is
// any shape that is not inline or is off centre (see lanes_origin()).
typedef enum ab_shape_kind { SHAPE_OTHER, SHAPE_CIRCLE, SHAPE_BOX, SHAPE_POLYGON } ab_shape_kind;

// The rows of abut_shape::lanes, which is a copy of an inline core in floats for the SIMD kernels,
// one vertex to a lane. Vertices are relative to lanes_origin(), and none is farther from it than
// abut_shape::extent. Normal i belongs to the edge that starts at vertex i. Spare lanes repeat lane
// 0.
enum { LANE_X, LANE_Y, LANE_NORMAL_X, LANE_NORMAL_Y };

// One convex piece of a shape that is not inline.
typedef struct ab_piece {
    abut_bounds core; // The bounds of the core, without the radius.
    double radius;
    uint32_t first, count; // The core's range in abut_shape_data::vertices.
    uint32_t part;
    bool box; // See core_is_box().
} ab_piece;

// The reference-counted data of a shape that is not inline. A single allocation of `bytes` bytes
// holds this struct and the arrays that it points to.
typedef struct abut_shape_data {
    atomic_size_t references;
    abut_allocator allocator;
    size_t bytes;
    uint32_t piece_count, vertex_count;
    bool all_have_area;
    bool disjoint; // No two pieces overlap. False if that is not known.
    ab_piece *pieces;
    abut_vec *vertices;
    abut_bounds *tree; // The bounds of each node: see shape/piece_tree.h.
    uint32_t *leaves;  // The index of the piece at each leaf of the tree.
    // The pieces again as bits, or null: see shape/pixel_rows.h.
    const struct ab_pixel_rows *pixel_rows;
} ab_shape_data;

// A point at the origin: the shape that abut_point() returns.
extern const abut_shape ab_point_shape;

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

// Whether every piece has area, so that none is a bare point or segment.
AB_INLINE bool shape_has_area(const abut_shape *shape) {
    return shape_is_inline(shape) ? shape->count > 2 || shape->radius > 0
                                  : shape->shared.data->all_have_area;
}

// Whether it is known that no two of the shape's pieces overlap.
AB_INLINE bool shape_is_disjoint(const abut_shape *shape) {
    return shape_is_convex(shape) || shape->shared.data->disjoint;
}

// The longer side of the shape's bounds in local space.
AB_INLINE double shape_size(const abut_shape *shape) {
    return bounds_size(shape->core) + 2 * shape->radius;
}

// The point in local space that abut_shape::lanes are relative to. Floats would lose accuracy on a
// shape that is "off centre", which means farther from its origin than its core is wide. Such a
// shape uses the centre of its bounds. Any other uses the origin, which costs the kernels nothing.
AB_INLINE abut_vec lanes_origin(const abut_shape *shape) {
    return shape->off_center ? bounds_center(shape->core) : vec(0, 0);
}

AB_INLINE abut_shape shape_failed(abut_status status) { return (abut_shape){.status = status}; }

// Piece `index` of a valid shape, under a pose. A convex shape has only piece 0.
ab_convex ab_shape_piece(const abut_shape *shape, const abut_pose *pose, uint32_t index);

AB_INLINE uint32_t shape_piece_part(const abut_shape *shape, uint32_t index) {
    return shape_is_convex(shape) ? 0 : shape->shared.data->pieces[index].part;
}

// The tight bounds of a posed shape. The shape and the pose must be valid.
abut_bounds ab_shape_bounds(const abut_shape *shape, const abut_pose *pose);

// Bounds of a posed shape in constant time. They are tight if the pose turns by whole quarter
// turns, and may otherwise be larger than the shape.
AB_INLINE abut_bounds shape_loose_bounds(const abut_shape *shape, const abut_pose *pose) {
    abut_bounds core = shape->core;
    if (!pose_is_translation(pose)) {
        ab_basis basis = basis_of(pose);
        core = basis_bounds(&basis, core);
    }
    return bounds_moved(bounds_grown(core, shape->radius), pose->at);
}

// Compares two valid shapes piece by piece.
bool ab_shape_equal(const abut_shape *a, const abut_shape *b);
// A hash for hash tables. Shapes that ab_shape_equal() finds equal have the same hash.
uint64_t ab_shape_hash(const abut_shape *shape);

// Makes an inline shape. The vertices must be strictly convex, clockwise on screen, and no more
// than ABUT_INLINE_VERTICES.
abut_shape ab_inline_shape(const abut_vec *vertices, uint32_t count, double radius);

// Makes a box whose core is exactly `core`, grown by `radius`.
abut_shape ab_shape_from_bounds(abut_bounds core, double radius);

#endif
