// The builder that every shape constructor uses to gather convex pieces into a shape. Call
// ab_builder_begin(), ab_builder_add() for each piece, and ab_builder_finish(). After a failure the
// later calls add nothing, so a caller needs to check only the finished shape.
#ifndef ABUT_SHAPE_BUILDER_H
#define ABUT_SHAPE_BUILDER_H

#include "base/memory.h"
#include "shape/shape.h"

enum {
    // The limit on the vertices of all pieces together. It is above the limit on input, because
    // cutting a shape into triangles repeats each vertex up to about six times.
    MAX_PIECE_VERTICES = 8 * ABUT_MAX_VERTICES,
    // An inline shape that is made from up to this many points needs no allocation.
    BUILDER_STACK_VERTICES = 64
};

// The arrays start in the builder's own buffers, so a builder must not be copied.
typedef struct ab_builder {
    abut_status status;
    abut_error *error;
    abut_allocator allocator;
    double radius; // The descriptor's radius, which is added to that of every piece.
    bool disjoint; // Set by a caller that knows that no two of its pieces overlap.
    bool pixels;   // Set by a caller whose pieces may be whole pixels: see shape/pixel_rows.h.
    ab_array pieces, vertices, points; // `points` is scratch space for one piece's input.
    ab_piece piece_buffer[1];
    abut_vec vertex_buffer[2 * BUILDER_STACK_VERTICES], point_buffer[BUILDER_STACK_VERTICES];
} ab_builder;

// Sets a coordinate to zero if it is smaller than AB_TINY_COORDINATE.
AB_INLINE abut_vec flush_tiny_coordinates(abut_vec v) {
    return vec(fabs(v.x) < AB_TINY_COORDINATE ? 0 : v.x, fabs(v.y) < AB_TINY_COORDINATE ? 0 : v.y);
}

void ab_builder_begin(ab_builder *builder, const abut_shape_desc *desc, abut_error *error);

// Fails the builder if there are no points, too many, or one that is not finite or out of range.
// Returns false if the builder has failed, in this call or before.
bool ab_builder_check_points(ab_builder *builder, const abut_vec *points, size_t count);

// Adds the convex hull of one or more points as a piece. The points are first transformed by
// `pose`, unless that is null.
void ab_builder_add(ab_builder *builder, const abut_vec *points, size_t count,
                    const abut_pose *pose, double radius, uint32_t part);

// Adds an axis-aligned box as a piece of part 0.
AB_INLINE void builder_add_box(ab_builder *builder, abut_vec min, abut_vec max) {
    const abut_vec corners[] = {min, {max.x, min.y}, max, {min.x, max.y}};
    ab_builder_add(builder, corners, 4, NULL, 0, 0);
}

// Removes all the pieces that were added.
void ab_builder_clear(ab_builder *builder);

void ab_builder_out_of_memory(ab_builder *builder);

// Frees the builder's memory. Returns the shape, or a failed shape that holds the builder's status.
abut_shape ab_builder_finish(ab_builder *builder);

#endif
