// Takes the convex hull of each piece as it is added. At the end, packs the pieces into an inline
// shape, or into one block of memory with a tree over them.
#include "shape/builder.h"

#include "shape/convex_hull.h"
#include "shape/piece_tree.h"
#include "shape/pixel_rows.h"

#include <string.h>

void ab_builder_begin(ab_builder *builder, const abut_shape_desc *desc, abut_error *error) {
    builder->error = error;
    builder->allocator = desc ? desc->allocator : (abut_allocator){0};
    builder->radius = desc ? desc->radius : 0;
    builder->disjoint = builder->pixels = false;
    builder->pieces = AB_ARRAY_IN(builder->piece_buffer);
    builder->vertices = AB_ARRAY_IN(builder->vertex_buffer);
    builder->points = AB_ARRAY_IN(builder->point_buffer);
    builder->status = ab_check_allocator(&builder->allocator, error);
    if (builder->status == ABUT_OK) {
        builder->status = ab_blame(error, check_size(builder->radius), "radius");
    }
}

bool ab_builder_check_points(ab_builder *builder, const abut_vec *points, size_t count) {
    if (builder->status != ABUT_OK) {
        return false;
    }
    if (count == 0 || !points) {
        builder->status = ab_fail(builder->error, ABUT_NO_VERTICES, "no vertices were given");
    } else if (count > ABUT_MAX_VERTICES) {
        builder->status =
            ab_fail(builder->error, ABUT_OVER_LIMIT, "%llu vertices are more than the limit of %d",
                    (unsigned long long)count, ABUT_MAX_VERTICES);
    }
    for (size_t i = 0; builder->status == ABUT_OK && points && i < count; i++) {
        abut_status status = check_vec(points[i]);
        if (status != ABUT_OK) {
            builder->status = ab_fail(builder->error, status, "vertex %u: %s", (unsigned)i,
                                      abut_status_text(status));
        }
    }
    return builder->status == ABUT_OK;
}

void ab_builder_out_of_memory(ab_builder *builder) {
    builder->status = ab_blame(builder->error, ABUT_OUT_OF_MEMORY, "building a shape");
}

void ab_builder_clear(ab_builder *builder) {
    builder->pieces.count = 0;
    builder->vertices.count = 0;
}

void ab_builder_add(ab_builder *builder, const abut_vec *points, size_t count,
                    const abut_pose *pose, double radius, uint32_t part) {
    if (builder->status != ABUT_OK) {
        return;
    }
    size_t first = builder->vertices.count;
    if (first + count > MAX_PIECE_VERTICES) {
        builder->status =
            ab_fail(builder->error, ABUT_OVER_LIMIT,
                    "the shape's pieces have more than %d vertices in all", MAX_PIECE_VERTICES);
        return;
    }
    const abut_allocator *allocator = &builder->allocator;
    ab_piece *piece = NULL;
    if (ab_array_reserve(allocator, &builder->points, count, sizeof *points) &&
        ab_array_reserve(allocator, &builder->vertices, first + HULL_ROOM(count), sizeof *points)) {
        piece = ab_array_push(allocator, &builder->pieces, sizeof *piece);
    }
    if (!piece) {
        ab_builder_out_of_memory(builder);
        return;
    }
    abut_vec *posed = builder->points.items, *hull = (abut_vec *)builder->vertices.items + first;
    for (size_t i = 0; i < count; i++) {
        posed[i] = flush_tiny_coordinates(pose ? abut_pose_apply(*pose, points[i]) : points[i]);
    }
    uint32_t length = (uint32_t)ab_hull(posed, count, hull);
    builder->vertices.count += length;
    *piece = (ab_piece){.core = bounds_of(hull, length),
                        .radius = radius + builder->radius,
                        .first = (uint32_t)first,
                        .count = length,
                        .part = part,
                        .box = core_is_box(hull, length)};
    abut_status status = check_number(greater(bounds_magnitude(piece->core), piece->radius));
    builder->status = ab_blame(builder->error, status, "the finished shape");
}

static ab_shape_data *allocate_shape_data(const ab_builder *builder) {
    size_t pieces = builder->pieces.count, vertices = builder->vertices.count;
    size_t header = (sizeof(ab_shape_data) + 15) / 16 * 16;
    size_t rows = builder->pixels ? ab_pixel_rows_size(builder->pieces.items, pieces) : 0;
    size_t bytes = header + rows + pieces * (sizeof(ab_piece) + sizeof(uint32_t)) +
                   vertices * sizeof(abut_vec) +
                   piece_tree_node_count(pieces) * sizeof(abut_bounds);
    ab_shape_data *data = ab_allocate(&builder->allocator, bytes, 1);
    if (!data) {
        return NULL;
    }
    *data = (ab_shape_data){.allocator = builder->allocator,
                            .bytes = bytes,
                            .piece_count = (uint32_t)pieces,
                            .vertex_count = (uint32_t)vertices,
                            .all_have_area = true,
                            .disjoint = builder->disjoint && builder->radius == 0};
    atomic_init(&data->references, 1);
    if (rows > 0) {
        data->pixel_rows =
            ab_paint_pixel_rows((char *)data + header, builder->pieces.items, pieces);
    }
    data->pieces = (void *)((char *)data + header + rows);
    data->vertices = (void *)(data->pieces + pieces);
    data->tree = (void *)(data->vertices + vertices);
    data->leaves = (void *)(data->tree + piece_tree_node_count(pieces));
    memcpy(data->pieces, builder->pieces.items, pieces * sizeof(ab_piece));
    memcpy(data->vertices, builder->vertices.items, vertices * sizeof(abut_vec));
    for (size_t i = 0; i < pieces; i++) {
        data->all_have_area &= data->pieces[i].count > 2 || data->pieces[i].radius > 0;
    }
    return data;
}

static abut_shape assemble_shape(ab_builder *builder) {
    const ab_piece *first = builder->pieces.items;
    bool convex = builder->pieces.count == 1 && first->part == 0;
    if (convex && first->count <= ABUT_INLINE_VERTICES) {
        return ab_inline_shape(builder->vertices.items, first->count, first->radius);
    }
    abut_shape shape = {.form = convex ? FORM_LARGE : FORM_PIECES,
                        .shared.data = allocate_shape_data(builder)};
    if (shape.shared.data && ab_build_piece_tree(shape.shared.data)) {
        // Pieces may differ in radius. So a shape of several pieces has no radius of its own, and
        // its `core` is the root of the tree, which includes each piece's radius.
        shape.core = convex ? first->core : shape.shared.data->tree[0];
        shape.radius = convex ? first->radius : 0;
        return shape;
    }
    if (shape.shared.data) {
        abut_shape_release(&shape);
    }
    ab_builder_out_of_memory(builder);
    return shape_failed(builder->status);
}

abut_shape ab_builder_finish(ab_builder *builder) {
    if (builder->status == ABUT_OK && builder->pieces.count == 0) {
        builder->status = ab_fail(builder->error, ABUT_NO_VERTICES, "the shape has no parts");
    }
    abut_shape shape =
        builder->status == ABUT_OK ? assemble_shape(builder) : shape_failed(builder->status);
    ab_array_free(&builder->allocator, &builder->pieces, sizeof(ab_piece));
    ab_array_free(&builder->allocator, &builder->vertices, sizeof(abut_vec));
    ab_array_free(&builder->allocator, &builder->points, sizeof(abut_vec));
    return shape;
}
