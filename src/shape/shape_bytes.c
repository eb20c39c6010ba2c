// Writes each piece as its radius, part and vertices. Reading passes the pieces through the
// builder.
#include "shape/shape_bytes.h"

#include "shape/builder.h"

enum { SHAPE_VERTEX_BYTES = 16, LEAST_PIECE_BYTES = 16 + SHAPE_VERTEX_BYTES };

void ab_put_shape(ab_writer *out, const abut_shape *shape) {
    size_t count = abut_shape_piece_count(shape);
    if (!out->hashing) {
        put_u8(out, shape_is_disjoint(shape));
    }
    put_count(out, count);
    for (size_t i = 0; i < count; i++) {
        abut_piece piece = abut_shape_piece(shape, i);
        put_f64(out, piece.radius);
        put_u32(out, piece.part);
        put_count(out, piece.count);
        for (size_t k = 0; k < piece.count; k++) {
            put_vec(out, piece.vertices[k]);
        }
    }
}

// The builder takes the convex hull of the vertices. The hull of a valid piece is the same list of
// vertices, so any difference shows that the data is corrupt.
static void read_shape_piece(ab_reader *in, ab_builder *builder, ab_array *points) {
    double radius = ab_get_f64(in);
    reader_require(in, check_size(radius) == ABUT_OK, "a radius is out of range");
    uint32_t part = get_u32(in);
    reader_require(in, part < MAX_PIECE_VERTICES, "a piece's part is out of range");
    uint32_t count = ab_get_count(in, MAX_PIECE_VERTICES, SHAPE_VERTEX_BYTES);
    if (!reader_require(in, count > 0, "a piece has no vertices") ||
        !reader_require_memory(
            in, ab_array_reserve(&builder->allocator, points, count, sizeof(abut_vec)))) {
        return;
    }
    abut_vec *given = points->items;
    for (uint32_t i = 0; i < count; i++) {
        given[i] = ab_get_vec(in);
        reader_require(in, check_vec(given[i]) == ABUT_OK, "a vertex is out of range");
    }
    size_t first = builder->vertices.count;
    if (reader_ok(in)) {
        ab_builder_add(builder, given, count, NULL, radius, part);
    }
    if (ab_reader_require_ok(in, builder->status, builder->error)) {
        const abut_vec *hull = (const abut_vec *)builder->vertices.items + first;
        bool same = builder->vertices.count - first == count;
        for (uint32_t i = 0; same && i < count; i++) {
            same = vec_equal(hull[i], given[i]);
        }
        reader_require(in, same, "a piece is not convex and clockwise from its top");
    }
}

abut_shape ab_get_shape(ab_reader *in, const abut_allocator *allocator) {
    abut_error cause;
    abut_vec buffer[ABUT_INLINE_VERTICES];
    ab_array points = AB_ARRAY_IN(buffer);
    ab_builder builder;
    ab_builder_begin(&builder, &(abut_shape_desc){.allocator = *allocator}, &cause);
    builder.disjoint = ab_get_flags(in, 1);
    uint32_t count = ab_get_count(in, MAX_PIECE_VERTICES, LEAST_PIECE_BYTES);
    for (uint32_t i = 0; i < count && reader_ok(in); i++) {
        read_shape_piece(in, &builder, &points);
    }
    ab_array_free(allocator, &points, sizeof(abut_vec));
    builder.status = in->status;
    abut_shape shape = ab_builder_finish(&builder);
    if (reader_ok(in)) {
        ab_reader_require_ok(in, shape.status, &cause);
    }
    return shape;
}
