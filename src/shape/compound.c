// Shapes from other shapes.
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

abut_shape abut_shape_copy(const abut_shape *shape, abut_pose pose, const abut_shape_desc *desc,
                           abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (builder.status == ABUT_OK) {
        builder.status = ab_blame(error, check_posed(shape, &pose), "shape");
    }
    builder.disjoint = builder.status == ABUT_OK && shape_is_disjoint(shape);
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        ab_builder_add(&builder, piece.vertices, piece.count, &pose, piece.radius, piece.part);
    }
    return ab_builder_finish(&builder);
}

// A circle that is scaled unevenly would be an ellipse. It takes the smaller factor instead, and
// its core is drawn out along the other axis by what that leaves out.
static void add_scaled(ab_builder *builder, abut_piece piece, abut_vec scale, ab_array *points) {
    if (!ab_array_reserve(&builder->allocator, points, 2 * piece.count, sizeof(abut_vec))) {
        ab_builder_out_of_memory(builder);
        return;
    }
    double least = lesser(fabs(scale.x), fabs(scale.y));
    abut_vec stretch = vec_scale(vec(fabs(scale.x) - least, fabs(scale.y) - least), piece.radius);
    abut_vec *scaled = points->items;
    for (size_t i = 0; i < piece.count; i++) {
        abut_vec vertex = vec(piece.vertices[i].x * scale.x, piece.vertices[i].y * scale.y);
        scaled[2 * i] = vec_sub(vertex, stretch);
        scaled[2 * i + 1] = vec_add(vertex, stretch);
    }
    ab_builder_add(builder, scaled, 2 * piece.count, NULL, piece.radius * least, piece.part);
}

abut_shape abut_shape_scaled(const abut_shape *shape, abut_vec scale, const abut_shape_desc *desc,
                             abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (builder.status == ABUT_OK) {
        builder.status = ab_blame(error, check_shape(shape), "shape");
    }
    if (builder.status == ABUT_OK) {
        builder.status = ab_blame(error, check_vec(scale), "scale");
    }
    abut_vec buffer[2 * ABUT_INLINE_VERTICES];
    ab_array points = AB_ARRAY_IN(buffer);
    builder.disjoint = builder.status == ABUT_OK && shape_is_disjoint(shape);
    for (size_t i = 0; builder.status == ABUT_OK && i < abut_shape_piece_count(shape); i++) {
        add_scaled(&builder, abut_shape_piece(shape, i), scale, &points);
    }
    ab_array_free(&builder.allocator, &points, sizeof(abut_vec));
    return ab_builder_finish(&builder);
}
