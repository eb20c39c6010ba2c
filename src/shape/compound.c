// Builds a compound: one shape that holds copies of the pieces of several others.
#include "shape/builder.h"

abut_shape abut_compound(const abut_shape *parts, const abut_pose *poses, size_t count,
                         const abut_shape_desc *desc, abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (builder.status == ABUT_OK && count > ABUT_MAX_VERTICES) {
        builder.status = ab_fail(error, ABUT_OVER_LIMIT, "%llu parts are more than the limit of %d",
                                 (unsigned long long)count, ABUT_MAX_VERTICES);
    }
    for (uint32_t i = 0; builder.status == ABUT_OK && parts && i < count; i++) {
        const abut_pose *pose = poses ? &poses[i] : NULL;
        abut_status status = pose ? check_posed(&parts[i], pose) : check_shape(&parts[i]);
        if (status != ABUT_OK) {
            builder.status = ab_fail(error, status, "part %u: %s", i, abut_status_text(status));
        }
        for (size_t k = 0; k < abut_shape_piece_count(&parts[i]); k++) {
            abut_piece piece = abut_shape_piece(&parts[i], k);
            ab_builder_add(&builder, piece.vertices, piece.count, pose, piece.radius, i);
        }
    }
    return ab_builder_finish(&builder);
}
