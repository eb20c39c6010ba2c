// Gathers convex pieces into a shape. After a failure the other calls do nothing, so a caller can
// check once, at the end.
#ifndef ABUT_SHAPE_BUILDER_H
#define ABUT_SHAPE_BUILDER_H

#include "base/memory.h"
#include "shape/shape.h"

enum {
    // Cutting a shape into triangles repeats each vertex up to about six times.
    MAX_PIECE_VERTICES = 8 * ABUT_MAX_VERTICES,
    // Input up to this size that makes an inline shape is built without the allocator.
    BUILDER_STACK_VERTICES = 64
};

// It points into itself: do not copy it.
typedef struct ab_builder {
    abut_status status;
    abut_error *error;
    abut_allocator allocator;
    double radius; // From the descriptor. It is added to every piece.
    bool disjoint; // The caller knows that no two of the pieces that it adds overlap.
    ab_array pieces, vertices, points;
    ab_piece piece_buffer[1];
    abut_vec vertex_buffer[2 * BUILDER_STACK_VERTICES], point_buffer[BUILDER_STACK_VERTICES];
} ab_builder;

AB_INLINE abut_vec without_specks(abut_vec v) {
    return vec(fabs(v.x) < AB_TINY_COORDINATE ? 0 : v.x, fabs(v.y) < AB_TINY_COORDINATE ? 0 : v.y);
}

void ab_builder_begin(ab_builder *builder, const abut_shape_desc *desc, abut_error *error);

// Checks the count and the numbers of a list of vertices. Returns whether all is still well.
bool ab_builder_check(ab_builder *builder, const abut_vec *points, size_t count);

// Adds the hull of at least one point, moved by `pose` unless that is null.
void ab_builder_add(ab_builder *builder, const abut_vec *points, size_t count,
                    const abut_pose *pose, double radius, uint32_t part);

// Takes back every piece.
void ab_builder_clear(ab_builder *builder);

void ab_builder_out_of_memory(ab_builder *builder);

// Returns the shape or the failure, and frees the builder.
abut_shape ab_builder_finish(ab_builder *builder);

#endif
