// Builds the Minkowski sum or difference of two shapes as a shape, with one piece for each pair of
// their pieces.
#include "shape/builder.h"
#include "shape/minkowski_boundary.h"

// Adds the piece a - b. The boundary iterator gives its second argument minus its first, so `b` is
// passed first.
static void add_minkowski_difference(ab_builder *builder, const ab_convex *a, const ab_convex *b,
                                     uint32_t part) {
    abut_vec buffer[BUILDER_STACK_VERTICES];
    ab_array corners = AB_ARRAY_IN(buffer);
    if (!ab_array_reserve(&builder->allocator, &corners, a->count + b->count, sizeof *buffer)) {
        ab_builder_out_of_memory(builder);
        return;
    }
    abut_vec *all = corners.items;
    ab_boundary boundary;
    boundary_begin(&boundary, b, a);
    all[0] = boundary.current.from;
    while (boundary_next(&boundary)) {
        all[corners.count++] = boundary.current.from;
    }
    ab_builder_add(builder, all, corners.count > 0 ? corners.count : 1, NULL, a->radius + b->radius,
                   part);
    ab_array_free(&builder->allocator, &corners, sizeof *buffer);
}

static abut_status check_minkowski_operands(const abut_shape *a, const abut_pose *pose_a,
                                            const abut_shape *b, const abut_pose *pose_b,
                                            abut_error *error) {
    abut_status status = ab_blame(error, check_posed(a, pose_a), "a");
    status = status != ABUT_OK ? status : ab_blame(error, check_posed(b, pose_b), "b");
    unsigned long long pairs =
        (unsigned long long)abut_shape_piece_count(a) * abut_shape_piece_count(b);
    if (status == ABUT_OK && pairs > ABUT_MAX_VERTICES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "%llu pairs of pieces are more than the limit of %d",
                       pairs, ABUT_MAX_VERTICES);
    }
    return status;
}

abut_shape abut_minkowski_difference(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                                     abut_pose pose_b, const abut_shape_desc *desc,
                                     abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (builder.status == ABUT_OK) {
        builder.status = check_minkowski_operands(a, &pose_a, b, &pose_b, error);
    }
    for (uint32_t i = 0; builder.status == ABUT_OK && i < abut_shape_piece_count(a); i++) {
        ab_convex piece_a = ab_shape_piece(a, &pose_a, i);
        for (uint32_t k = 0; builder.status == ABUT_OK && k < abut_shape_piece_count(b); k++) {
            ab_convex piece_b = ab_shape_piece(b, &pose_b, k);
            add_minkowski_difference(&builder, &piece_a, &piece_b, abut_shape_piece(a, i).part);
        }
    }
    return ab_builder_finish(&builder);
}

// a + b is a - (-b), and -b is b after half a turn about the world's origin.
abut_shape abut_minkowski_sum(const abut_shape *a, abut_pose pose_a, const abut_shape *b,
                              abut_pose pose_b, const abut_shape_desc *desc, abut_error *error) {
    pose_b.at = vec_neg(pose_b.at);
    pose_b.turn = vec_is_zero(pose_b.turn) ? vec(-1, 0) : vec_neg(pose_b.turn);
    return abut_minkowski_difference(a, pose_a, b, pose_b, desc, error);
}
