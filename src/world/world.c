// Making a world, and adding, reading and moving its bodies.
#include "world/world.h"

#include "base/error.h"
#include "broad/sort.h"
#include "shape/shape.h"

abut_world *abut_world_create(const abut_world_desc *desc, abut_error *error) {
    abut_world_desc options = desc ? *desc : (abut_world_desc){0};
    abut_broad_desc broad = {.cell_size = options.cell_size,
                             .max_pairs = options.max_contacts,
                             .tasks = options.tasks,
                             .allocator = options.allocator};
    if (ab_broad_check(&broad, error) != ABUT_OK) {
        return NULL;
    }
    const char *simd = abut_simd_name(options.simd);
    const ab_kernels *kernels = simd ? ab_kernels_for(options.simd) : NULL;
    if (!kernels) {
        ab_blame(error, simd ? ABUT_UNSUPPORTED : ABUT_BAD_ARGUMENT, simd ? simd : "simd");
        return NULL;
    }
    abut_world *world = ab_allocate(&options.allocator, 1, sizeof *world);
    if (!world) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "world");
        return NULL;
    }
    *world = (abut_world){.allocator = options.allocator,
                          .tasks = options.tasks,
                          .kernels = kernels,
                          .map = options.map,
                          .broad = {.desc = broad},
                          .crowd.broad = {.desc = broad}};
    return world;
}

void abut_world_destroy(abut_world *world) {
    if (!world) {
        return;
    }
    abut_allocator allocator = world->allocator;
    ab_bodies_free(&world->bodies, &allocator);
    ab_shapes_free(&world->shapes, &allocator);
    ab_broad_free(&world->broad);
    ab_array_free(&allocator, &world->contacts, sizeof(abut_body_contact));
    ab_array_free(&allocator, &world->spare_contacts, sizeof(abut_body_contact));
    ab_crowd_free(&world->crowd, &allocator);
    ab_release(&allocator, world, 1, sizeof *world);
}

abut_map *abut_world_map(const abut_world *world) { return world ? world->map : NULL; }

static abut_status check_new_body(const abut_world *world, const abut_body_desc *desc,
                                  abut_error *error) {
    if (!world || !desc || !desc->shape) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, world ? "shape" : "world");
    }
    abut_status status = ab_blame(error, check_shape(desc->shape), "shape");
    if (status == ABUT_OK) {
        status = ab_blame(error, check_pose(&desc->pose), "pose");
    }
    if (status != ABUT_OK) {
        return status;
    }
    double weight = desc->weight;
    if (weight != 0 && !(weight >= 1 / AB_MAX_COORDINATE && weight <= AB_MAX_COORDINATE)) {
        return ab_fail(error, isfinite(weight) ? ABUT_OUT_OF_RANGE : ABUT_NOT_FINITE,
                       "weight: %g is not from 1e-15 to 1e15", weight);
    }
    if (world->bodies.first_free == 0 && world->bodies.slot_count == ABUT_MAX_BODIES) {
        return ab_fail(error, ABUT_OVER_LIMIT, "a world holds at most %d bodies", ABUT_MAX_BODIES);
    }
    return ABUT_OK;
}

abut_body abut_world_add(abut_world *world, const abut_body_desc *desc, abut_error *error) {
    if (check_new_body(world, desc, error) != ABUT_OK) {
        return 0;
    }
    ab_bodies *bodies = &world->bodies;
    uint32_t shape = 0;
    if (!ab_bodies_reserve(bodies, &world->allocator) ||
        !ab_shapes_take(&world->shapes, &world->allocator, desc->shape, &shape)) {
        ab_blame(error, ABUT_OUT_OF_MEMORY, "body");
        return 0;
    }
    uint32_t slot = ab_bodies_claim(bodies);
    bodies->shapes[slot] = shape;
    bodies->weights[slot] = desc->weight != 0 ? desc->weight : 1;
    bodies->users[slot] = desc->user;
    ab_bodies_pose(bodies, slot, shape_in(world, slot), desc->pose);
    return body_in(bodies, slot);
}

static abut_status check_body(const abut_world *world, abut_body body, abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    return body_exists(&world->bodies, body) ? ABUT_OK : ab_blame(error, ABUT_STALE_HANDLE, "body");
}

abut_status abut_world_remove(abut_world *world, abut_body body, abut_error *error) {
    abut_status status = check_body(world, body, error);
    if (status == ABUT_OK) {
        ab_shapes_drop(&world->shapes, world->bodies.shapes[body_slot(body)]);
        ab_bodies_vacate(&world->bodies, body_slot(body));
    }
    return status;
}

size_t abut_world_body_count(const abut_world *world) { return world ? world->bodies.count : 0; }

abut_body abut_world_next(const abut_world *world, abut_body body) {
    uint64_t slot = body ? (uint64_t)body_slot(body) + 1 : 0;
    for (; world && slot < world->bodies.slot_count; slot++) {
        if (slot_is_used(&world->bodies, (uint32_t)slot)) {
            return body_in(&world->bodies, (uint32_t)slot);
        }
    }
    return 0;
}

abut_status abut_world_get(const abut_world *world, abut_body body, abut_body_desc *desc,
                           abut_error *error) {
    if (!desc) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "desc");
    }
    abut_status status = check_body(world, body, error);
    if (status == ABUT_OK) {
        uint32_t slot = body_slot(body);
        *desc = (abut_body_desc){.shape = shape_in(world, slot),
                                 .pose = world->bodies.poses[slot],
                                 .weight = world->bodies.weights[slot],
                                 .user = world->bodies.users[slot]};
    }
    return status;
}

abut_status abut_world_set_pose(abut_world *world, abut_body body, abut_pose pose,
                                abut_error *error) {
    abut_status status = check_body(world, body, error);
    if (status == ABUT_OK) {
        status = ab_blame(error, check_pose(&pose), "pose");
    }
    if (status == ABUT_OK) {
        ab_bodies_pose(&world->bodies, body_slot(body), shape_in(world, body_slot(body)), pose);
    }
    return status;
}

static abut_status blame_item(abut_error *error, abut_status status, const char *array,
                              size_t index) {
    return ab_fail(error, status, "%s[%lu]: %s", array, (unsigned long)index,
                   abut_status_text(status));
}

static abut_status check_bulk(const abut_world *world, const abut_body *bodies,
                              const abut_vec *positions, size_t stride, size_t count,
                              abut_error *error) {
    if (!world) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, "world");
    }
    if (count > 0 && (!bodies || !positions)) {
        return ab_blame(error, ABUT_BAD_ARGUMENT, bodies ? "positions" : "bodies");
    }
    if (stride < sizeof *positions) {
        return ab_fail(error, ABUT_BAD_ARGUMENT, "stride: %u bytes is less than one abut_vec",
                       (unsigned)stride);
    }
    for (size_t i = 0; i < count; i++) {
        if (!body_exists(&world->bodies, bodies[i])) {
            return blame_item(error, ABUT_STALE_HANDLE, "bodies", i);
        }
    }
    return ABUT_OK;
}

// A game's own structs may be packed, so a position need not be aligned.
AB_INLINE abut_vec position_at(const abut_vec *positions, size_t offset) {
    abut_vec position;
    memcpy(&position, (const char *)positions + offset, sizeof position);
    return position;
}

// A quick test that nearly all good positions pass: a sum is NaN or too large if any term is.
static bool all_near(const abut_vec *positions, size_t stride, size_t count) {
    abut_vec sum = {0, 0};
    for (size_t i = 0; i < count; i += 2) {
        abut_vec one = position_at(positions, i * stride);
        abut_vec next = position_at(positions, (i + (i + 1 < count)) * stride);
        sum = vec_add(sum, vec(fabs(one.x) + fabs(next.x), fabs(one.y) + fabs(next.y)));
    }
    return sum.x + sum.y <= AB_MAX_COORDINATE;
}

AB_INLINE void place_group(const ab_bodies *columns, const abut_body *bodies,
                           const abut_vec *positions, size_t stride, size_t first, size_t size) {
    uint32_t slots[AB_SORT_GROUP];
    for (size_t i = 0; i < size; i++) {
        slots[i] = body_slot(bodies[first + i]);
    }
    for (size_t i = 0; i < size; i++) {
        place_body(columns, slots[i], position_at(positions, (first + i) * stride));
    }
}

abut_status abut_world_set_positions(abut_world *world, const abut_body *bodies,
                                     const abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk(world, bodies, positions, stride, count, error);
    if (status != ABUT_OK) {
        return status;
    }
    bool near = all_near(positions, stride, count);
    for (size_t i = 0; i < count && !near; i++) {
        status = check_vec(position_at(positions, i * stride));
        if (status != ABUT_OK) {
            return blame_item(error, status, "positions", i);
        }
    }
    const ab_bodies columns = world->bodies;
    AB_IN_GROUPS(count, place_group, &columns, bodies, positions, stride);
    return ABUT_OK;
}

abut_status abut_world_get_positions(const abut_world *world, const abut_body *bodies,
                                     abut_vec *positions, size_t stride, size_t count,
                                     abut_error *error) {
    stride = stride ? stride : sizeof *positions;
    abut_status status = check_bulk(world, bodies, positions, stride, count, error);
    for (size_t i = 0; i < count && status == ABUT_OK; i++) {
        memcpy((char *)positions + i * stride, &world->bodies.poses[body_slot(bodies[i])].at,
               sizeof *positions);
    }
    return status;
}
