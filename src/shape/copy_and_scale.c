// Builds a copy of a shape that is moved, rotated, mirrored or scaled, piece by piece.
#include "shape/builder.h"

abut_shape abut_shape_copy(const abut_shape *shape, abut_pose pose, const abut_shape_desc *desc,
                           abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (builder.status == ABUT_OK) {
        builder.status = ab_blame(error, check_posed(shape, &pose), "shape");
    }
    builder.disjoint = builder.status == ABUT_OK && shape_is_disjoint(shape);
    builder.pixels =
        builder.status == ABUT_OK && !shape_is_inline(shape) && shape->shared.data->pixel_rows;
    for (size_t i = 0; i < abut_shape_piece_count(shape); i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        ab_builder_add(&builder, piece.vertices, piece.count, &pose, piece.radius, piece.part);
    }
    return ab_builder_finish(&builder);
}

// Under an uneven scale a circle would become an ellipse, which a piece cannot be. So the radius
// takes the smaller factor, and the core is lengthened along the other axis to fill the scaled
// bounds. A circle becomes a capsule.
static void add_scaled_piece(ab_builder *builder, abut_piece piece, abut_vec scale,
                             ab_array *points) {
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
        add_scaled_piece(&builder, abut_shape_piece(shape, i), scale, &points);
    }
    ab_array_free(&builder.allocator, &points, sizeof(abut_vec));
    return ab_builder_finish(&builder);
}
