// Builds triangle meshes and chains of segments. Each triangle or segment becomes one piece.
#include "shape/builder.h"

enum { MOST_MESH_TRIANGLES = 2 * ABUT_MAX_VERTICES };

static abut_status check_mesh_indices(const uint32_t *indices, size_t count, size_t vertex_count,
                                      abut_error *error) {
    if (count == 0 || !indices) {
        return ab_fail(error, ABUT_NO_VERTICES, "no indices were given");
    }
    if (count % 3 != 0) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "%llu indices are not a whole number of triangles",
                       (unsigned long long)count);
    }
    if (count / 3 > MOST_MESH_TRIANGLES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "%llu triangles are more than the limit of %d",
                       (unsigned long long)count / 3, MOST_MESH_TRIANGLES);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= vertex_count) {
            return ab_fail(error, ABUT_BAD_INDEX,
                           "index %u, of triangle %u, is %u, but there are only %u vertices", i,
                           i / 3, indices[i], (unsigned)vertex_count);
        }
    }
    return ABUT_OK;
}

abut_shape abut_mesh(const abut_vec *vertices, size_t vertex_count, const uint32_t *indices,
                     size_t index_count, const abut_shape_desc *desc, abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check_points(&builder, vertices, vertex_count)) {
        builder.status = check_mesh_indices(indices, index_count, vertex_count, error);
    }
    for (size_t i = 0; builder.status == ABUT_OK && i < index_count; i += 3) {
        const abut_vec corners[] = {vertices[indices[i]], vertices[indices[i + 1]],
                                    vertices[indices[i + 2]]};
        ab_builder_add(&builder, corners, 3, NULL, 0, (uint32_t)(i / 3));
    }
    return ab_builder_finish(&builder);
}

abut_shape abut_chain(const abut_vec *points, size_t count, const abut_shape_desc *desc,
                      abut_error *error) {
    ab_builder builder;
    ab_builder_begin(&builder, desc, error);
    if (ab_builder_check_points(&builder, points, count)) {
        for (uint32_t i = 0; i + 1 < count; i++) {
            if (!vec_equal(points[i], points[i + 1])) {
                ab_builder_add(&builder, points + i, 2, NULL, 0, i);
            }
        }
        if (builder.pieces.count == 0) {
            ab_builder_add(&builder, points, 1, NULL, 0, 0);
        }
    }
    return ab_builder_finish(&builder);
}
