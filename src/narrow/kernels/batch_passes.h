// What the passes of the batch kernels for shapes with faces (batch_polygons.h) hand to each other.
// Each array has an entry for each row of the pass.
#ifndef ABUT_NARROW_KERNELS_BATCH_PASSES_H
#define ABUT_NARROW_KERNELS_BATCH_PASSES_H

#include "narrow/kernels/batch.h"
#include "narrow/kernels/face_contact.h"

// The first pass gives what find_relative_pose() and find_relative_basis() do in a single call. The
// "first" shape is the one that the row names. If the second is a circle, only `error`, `limit`,
// `x` and `y` are filled.
typedef struct batch_relative_poses {
    float error[AB_PASS_ROWS], limit[AB_PASS_ROWS];   // The arguments of classify_separation().
    float x[AB_PASS_ROWS], y[AB_PASS_ROWS];           // The second's origin, local to the first.
    float back_x[AB_PASS_ROWS], back_y[AB_PASS_ROWS]; // The first's origin, local to the second.
    float basis[4][AB_PASS_ROWS]; // The second's x and y axes, local to the first.
} batch_relative_poses;

// The second pass gives the ends of the owner's face and the other shape's deepest vertex, each in
// its shape's local space.
typedef struct batch_face_choices {
    abut_vec start[AB_PASS_ROWS], end[AB_PASS_ROWS], vertex[AB_PASS_ROWS];
    float separation[AB_PASS_ROWS]; // The face's separation, or zero for a close call.
    uint16_t owners[AB_PASS_ROWS];  // The owner's index in ab_batch::sides.
} batch_face_choices;

AB_INLINE void store_chosen_face(batch_face_choices *chosen, size_t row, const abut_shape *owner,
                                 uint32_t face) {
    chosen->start[row] = owner->vertices[face];
    chosen->end[row] = owner->vertices[next_inline_vertex(owner, face)];
}

#endif
