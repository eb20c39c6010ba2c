// Makes inline shapes, counts references to the others, and reads a shape's pieces, bounds and
// hash.
#include "shape/shape.h"

#include "base/bits.h"
#include "base/memory.h"

#include <string.h>

abut_shape ab_inline_shape(const abut_vec *vertices, uint32_t count, double radius) {
    abut_shape shape = {.form = core_is_box(vertices, count) ? FORM_BOX : FORM_POLYGON,
                        .count = (uint8_t)count,
                        .radius = radius + 0,
                        .core = bounds_of(vertices, count)};
    memcpy(shape.vertices, vertices, count * sizeof *vertices);
    shape.off_center = vec_largest(bounds_center(shape.core)) > bounds_size(shape.core);
    if (!shape.off_center) {
        shape.kind = count == 1 ? SHAPE_CIRCLE : shape.form == FORM_BOX ? SHAPE_BOX : SHAPE_POLYGON;
    }
    abut_vec center = lanes_origin(&shape);
    for (uint32_t lane = 0; lane < ABUT_INLINE_VERTICES; lane++) {
        uint32_t i = lane < count ? lane : 0;
        abut_vec local = vec_sub(vertices[i], center);
        abut_vec edge = vec_sub(vertices[i + 1 < count ? i + 1 : 0], vertices[i]);
        abut_vec normal = count > 1 ? vec_unit(vec_outward(edge)) : edge;
        shape.lanes[LANE_X][lane] = (float)local.x;
        shape.lanes[LANE_Y][lane] = (float)local.y;
        shape.lanes[LANE_NORMAL_X][lane] = (float)normal.x;
        shape.lanes[LANE_NORMAL_Y][lane] = (float)normal.y;
        shape.extent = greater(shape.extent, vec_length(local));
    }
    return shape;
}

abut_shape abut_shape_retain(const abut_shape *shape) {
    if (!shape) {
        return shape_failed(ABUT_BAD_ARGUMENT);
    }
    if (!shape_is_inline(shape)) {
        atomic_fetch_add(&shape->shared.data->references, 1);
    }
    return *shape;
}

void abut_shape_release(abut_shape *shape) {
    if (!shape) {
        return;
    }
    ab_shape_data *data = shape_is_inline(shape) ? NULL : shape->shared.data;
    if (data && atomic_fetch_sub(&data->references, 1) == 1) {
        abut_allocator allocator = data->allocator;
        ab_release(&allocator, data, data->bytes, 1);
    }
    *shape = shape_failed(ABUT_NO_VERTICES);
}

size_t abut_shape_piece_count(const abut_shape *shape) {
    if (check_shape(shape) != ABUT_OK) {
        return 0;
    }
    return shape_is_inline(shape) ? 1 : shape->shared.data->piece_count;
}

abut_piece abut_shape_piece(const abut_shape *shape, size_t index) {
    if (index >= abut_shape_piece_count(shape)) {
        return (abut_piece){0};
    }
    if (shape_is_inline(shape)) {
        return (abut_piece){
            .vertices = shape->vertices, .count = shape->count, .radius = shape->radius};
    }
    const ab_piece *piece = &shape->shared.data->pieces[index];
    return (abut_piece){.vertices = shape->shared.data->vertices + piece->first,
                        .count = piece->count,
                        .radius = piece->radius,
                        .part = piece->part};
}

ab_convex ab_shape_piece(const abut_shape *shape, const abut_pose *pose, uint32_t index) {
    ab_convex convex = {.vertices = shape->vertices,
                        .count = shape->count,
                        .mirror = pose->mirror,
                        .box = shape->form == FORM_BOX,
                        .radius = shape->radius,
                        .at = pose->at,
                        .core = shape->core,
                        .basis = basis_of(pose)};
    if (!shape_is_inline(shape)) {
        const ab_piece *piece = &shape->shared.data->pieces[index];
        convex.vertices = shape->shared.data->vertices + piece->first;
        convex.count = piece->count;
        convex.box = piece->box;
        convex.radius = piece->radius;
        convex.core = piece->core;
    }
    if (pose_is_translation(pose)) {
        return convex;
    }
    if (pose_keeps_axes(pose) || convex.count == 1) {
        convex.core = basis_bounds(&convex.basis, convex.core);
        return convex;
    }
    convex.box = false;
    convex.core = bounds_empty();
    for (uint32_t i = 0; i < convex.count; i++) {
        abut_vec vertex = basis_apply(&convex.basis, convex.vertices[i]);
        convex.core = bounds_join(convex.core, bounds_at(vertex));
    }
    return convex;
}

abut_bounds ab_shape_bounds(const abut_shape *shape, const abut_pose *pose) {
    if (pose_keeps_axes(pose)) {
        return shape_loose_bounds(shape, pose);
    }
    abut_bounds all = bounds_empty();
    uint32_t count = shape_is_inline(shape) ? 1 : shape->shared.data->piece_count;
    for (uint32_t i = 0; i < count; i++) {
        ab_convex piece = ab_shape_piece(shape, pose, i);
        all = bounds_join(all, convex_bounds(&piece));
    }
    return all;
}

abut_bounds abut_shape_bounds(const abut_shape *shape, abut_pose pose) {
    if (check_posed(shape, &pose) != ABUT_OK) {
        return bounds_at(vec(NAN, NAN));
    }
    return ab_shape_bounds(shape, &pose);
}

static bool pieces_equal(abut_piece a, abut_piece b) {
    bool equal = a.count == b.count && a.radius == b.radius && a.part == b.part;
    for (size_t i = 0; equal && i < a.count; i++) {
        equal = vec_equal(a.vertices[i], b.vertices[i]);
    }
    return equal;
}

bool ab_shape_equal(const abut_shape *a, const abut_shape *b) {
    if (!shape_is_inline(a) && a->form == b->form && a->shared.data == b->shared.data) {
        return true;
    }
    size_t count = abut_shape_piece_count(a);
    bool equal = count == abut_shape_piece_count(b);
    for (size_t i = 0; equal && i < count; i++) {
        equal = pieces_equal(abut_shape_piece(a, i), abut_shape_piece(b, i));
    }
    return equal;
}

static uint64_t mix_double_into_hash(uint64_t hash, double x) {
    uint64_t bits = 0;
    x += 0; // Turns -0 into +0, so that both zeros hash alike.
    memcpy(&bits, &x, sizeof bits);
    return mix_bits(mix_bits(hash ^ bits));
}

// Hashes only a corner of the bounds and the start of the first piece. That tells shapes apart well
// enough, and takes constant time.
uint64_t ab_shape_hash(const abut_shape *shape) {
    abut_piece first = abut_shape_piece(shape, 0);
    uint64_t hash = mix_double_into_hash(abut_shape_piece_count(shape), first.radius);
    hash = mix_double_into_hash(mix_double_into_hash(hash, shape->core.max.x), shape->core.max.y);
    for (size_t i = 0; i < first.count && i < ABUT_INLINE_VERTICES; i++) {
        hash = mix_double_into_hash(mix_double_into_hash(hash, first.vertices[i].x),
                                    first.vertices[i].y);
    }
    return hash;
}
