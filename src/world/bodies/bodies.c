#include "world/bodies/bodies.h"

#include "base/copy.h"
#include "shape/shape.h"
#include "world/bodies/riding_state.h"

#include <string.h>

// A share of a shape's extent that covers rounding its bounds to floats, and AB_TURN_SLACK.
#define REACH_SLACK 0x1p-18

// The table grows by a small share, as its spare room is paid for by every body.
enum { GROWTH_SHARE = 32, LEAST_GROWTH = 32 };

// Each column and the option that it takes, in an order that keeps them aligned.
#define EACH_COLUMN(DO)                                                                            \
    DO(poses, 0)                                                                                   \
    DO(bounds, 0)                                                                                  \
    DO(starts, COLUMN_STARTS)                                                                      \
    DO(pushes, COLUMN_PUSHES)                                                                      \
    DO(weights, COLUMN_WEIGHTS)                                                                    \
    DO(users, 0)                                                                                   \
    DO(reaches, 0)                                                                                 \
    DO(hitboxes, COLUMN_HITBOXES)                                                                  \
    DO(shapes, 0)                                                                                  \
    DO(generations, 0)                                                                             \
    DO(watches, COLUMN_WATCHES)                                                                    \
    DO(carriers, 0)                                                                                \
    DO(flags, 0)                                                                                   \
    DO(traits, 0)

_Static_assert(offsetof(ab_bodies, count) == 14 * sizeof(void *),
               "a new column must be listed above, and be stored or rebuilt in body_bytes.c");

AB_INLINE size_t size_if_present(size_t size, uint32_t option, uint32_t columns) {
    return (option & ~columns) == 0 ? size : 0;
}

static size_t slot_size(const ab_bodies *bodies) {
    size_t size = 0;
#define ADD(column, option)                                                                        \
    size += size_if_present(sizeof *bodies->column, option, bodies->columns);
    EACH_COLUMN(ADD)
#undef ADD
    return size;
}

static void *carve_column(char **cursor, const ab_bodies *bodies, size_t item_size,
                          uint32_t option) {
    size_t size = size_if_present(item_size, option, bodies->columns) * bodies->capacity;
    *cursor += size;
    return size > 0 ? *cursor - size : NULL;
}

static void copy_column(void *to, const void *from, size_t count, size_t item_size) {
    copy_items(to, from, from ? count : 0, item_size);
}

// `to` has every column that `from` has, and may have more.
static void copy_columns(const ab_bodies *to, const ab_bodies *from) {
    uint32_t count = from->slot_count;
#define COPY(column, option) copy_column(to->column, from->column, count, sizeof *to->column);
    EACH_COLUMN(COPY)
#undef COPY
    for (uint32_t slot = 0; to->weights && !from->weights && slot < count; slot++) {
        to->weights[slot] = weight_of(from, slot);
    }
    for (uint32_t slot = 0; to->hitboxes && !from->hitboxes && slot < count; slot++) {
        to->hitboxes[slot] = first_hitbox(from, slot);
    }
}

bool ab_bodies_grow(ab_bodies *bodies, const abut_allocator *allocator, uint32_t capacity,
                    uint32_t columns) {
    if (capacity <= bodies->capacity && (columns & ~bodies->columns) == 0) {
        return true;
    }
    if (!ab_array_reserve(allocator, &bodies->offsets,
                          capacity < AB_MOST_OFFSETS ? capacity : AB_MOST_OFFSETS,
                          sizeof(ab_ride_offset))) {
        return false;
    }
    ab_bodies grown = *bodies;
    grown.capacity = capacity > bodies->capacity ? capacity : bodies->capacity;
    grown.columns |= columns;
    char *cursor = ab_allocate(allocator, grown.capacity, slot_size(&grown));
    if (!cursor) {
        return false;
    }
#define CARVE(column, option)                                                                      \
    grown.column = carve_column(&cursor, &grown, sizeof *grown.column, option);
    EACH_COLUMN(CARVE)
#undef CARVE
    copy_columns(&grown, bodies);
    ab_release(allocator, bodies->poses, bodies->capacity, slot_size(bodies));
    *bodies = grown;
    return true;
}

bool ab_bodies_reserve(ab_bodies *bodies, const abut_allocator *allocator) {
    uint32_t count = bodies->slot_count;
    return bodies->first_free != 0 || count < bodies->capacity ||
           ab_bodies_grow(bodies, allocator, count + count / GROWTH_SHARE + LEAST_GROWTH, 0);
}

bool ab_bodies_prepare_copy(ab_bodies *to, const abut_allocator *allocator, const ab_bodies *from) {
    uint32_t capacity = from->slot_count <= to->capacity ? to->capacity : from->capacity;
    return (from->slot_count == 0 || ab_bodies_grow(to, allocator, capacity, from->columns)) &&
           ab_array_reserve(allocator, &to->extras, from->extras.count, sizeof(ab_hitbox));
}

void ab_bodies_copy(ab_bodies *to, const ab_bodies *from) {
    ab_bodies room = *to;
    *to = *from;
#define KEEP(column, option) to->column = room.column;
    EACH_COLUMN(KEEP)
#undef KEEP
    to->capacity = room.capacity;
    to->columns = room.columns;
    to->extras = room.extras;
    to->offsets = room.offsets;
    copy_columns(to, from);
    array_copy(&to->extras, &from->extras, sizeof(ab_hitbox));
    array_copy(&to->offsets, &from->offsets, sizeof(ab_ride_offset));
}

bool ab_bodies_allow(ab_bodies *bodies, const abut_allocator *allocator,
                     const ab_body_options *options) {
    return ab_bodies_grow(bodies, allocator, bodies->capacity,
                          (options->fast ? COLUMN_STARTS : 0U) |
                              (options->weight != 1 ? COLUMN_WEIGHTS : 0U) |
                              (is_plain(&options->first) ? 0U : COLUMN_HITBOXES) |
                              (options->watch ? COLUMN_WATCHES : 0U));
}

void ab_bodies_set_options(ab_bodies *bodies, uint32_t slot, const ab_body_options *options) {
    set_first_hitbox(bodies, slot, options->first);
    if (options->fast) {
        bodies->starts[slot] = options->start;
    }
    if (bodies->weights) {
        bodies->weights[slot] = options->weight;
    }
    if (options->watch) {
        bodies->watches[slot] = options->watch;
    }
}

uint32_t ab_bodies_claim(ab_bodies *bodies) {
    uint32_t slot = 0;
    if (bodies->first_free != 0) {
        slot = bodies->first_free - 1;
        bodies->first_free = bodies->shapes[slot];
    } else {
        slot = bodies->slot_count++;
        bodies->generations[slot] = bodies->flags[slot] = bodies->traits[slot] = 0;
    }
    bodies->generations[slot]++;
    bodies->count++;
    return slot;
}

void ab_bodies_vacate(ab_bodies *bodies, uint32_t slot) {
    bodies->bounds[slot] = bounds_empty();
    bodies->flags[slot] = 0;
    ab_bodies_set_traits(bodies, slot, 0);
    bodies->count--;
    // A slot that has run out of generations is retired, so that old handles stay stale.
    if (++bodies->generations[slot] != 0) {
        bodies->shapes[slot] = bodies->first_free;
        bodies->first_free = slot + 1;
    }
}

void ab_bodies_set_traits(ab_bodies *bodies, uint32_t slot, uint32_t traits) {
    for (uint32_t i = 0; i < TRAIT_COUNT; i++) {
        bodies->with_trait[i] += (traits >> i & 1) - ((uint32_t)bodies->traits[slot] >> i & 1);
    }
    bodies->traits[slot] = (uint8_t)traits;
}

uint32_t ab_bodies_next_with(const ab_bodies *bodies, uint32_t slot, uint32_t traits) {
    if (!any_with(bodies, traits)) {
        return bodies->slot_count;
    }
    for (uint64_t eight = 0; slot + sizeof eight <= bodies->slot_count; slot += sizeof eight) {
        memcpy(&eight, bodies->traits + slot, sizeof eight);
        if (eight & in_each_byte(traits)) {
            break;
        }
    }
    while (slot < bodies->slot_count && !(bodies->traits[slot] & traits)) {
        slot++;
    }
    return slot;
}

// A turn takes each point along an arc, which bulges beyond its chord by at most the sagitta.
static abut_bounds swung_bounds(const abut_shape *shape, const abut_pose *from, const abut_pose *to,
                                double angle) {
    abut_bounds bounds = ab_shape_bounds(shape, to);
    return angle == 0 ? bounds
                      : bounds_grown(bounds_join(bounds, ab_shape_bounds(shape, from)),
                                     sagitta_of(lever_of(shape->core), angle));
}

static ab_fit find_fit(const ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes,
                       abut_bounds reach) {
    const ab_hitbox *only = FIRST_HITBOX(bodies, slot);
    if ((bodies->traits[slot] & TRAIT_FAST) || only->next || only->sensor ||
        !makes_contacts(only) ||
        2 * REACH_SLACK * bounds_magnitude(reach) > AB_FIT_SLACK * bounds_size(reach)) {
        return FIT_LOOSE;
    }
    const abut_shape *shape = stored_shape(shapes, only->shape);
    if (shape->form != FORM_BOX || (shape->count > 1 && !pose_keeps_axes(&bodies->poses[slot]))) {
        return FIT_TIGHT;
    }
    return shape->radius == 0 ? FIT_BOX : shape->count <= 2 ? FIT_PILL : FIT_TIGHT;
}

void ab_bodies_measure(ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes) {
    abut_pose from = start_of(bodies, slot), to = bodies->poses[slot];
    from.at = to.at = vec(0, 0);
    double angle = angle_between(pose_turn(&from), pose_turn(&to));
    abut_bounds reach = bounds_empty();
    for (const ab_hitbox *hitbox = FIRST_HITBOX(bodies, slot); hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        if (!hitbox->off) {
            abut_bounds own = swung_bounds(stored_shape(shapes, hitbox->shape), &from, &to, angle);
            reach = bounds_join(reach,
                                bounds_grown(own, bounds_magnitude(own) * REACH_SLACK + FLT_MIN));
        }
    }
    bodies->reaches[slot] = (ab_footprint){(float)reach.min.x, (float)reach.min.y,
                                           (float)reach.max.x, (float)reach.max.y};
    bodies->traits[slot] = (uint8_t)(bodies->traits[slot] % (1U << AB_FIT_SHIFT) |
                                     find_fit(bodies, slot, shapes, reach) << AB_FIT_SHIFT);
    place_body(bodies, slot, bodies->poses[slot].at);
    sweep_bounds(bodies, slot);
}

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator) {
    ab_release(allocator, bodies->poses, bodies->capacity, slot_size(bodies));
    ab_array_free(allocator, &bodies->extras, sizeof(ab_hitbox));
    ab_array_free(allocator, &bodies->offsets, sizeof(ab_ride_offset));
    *bodies = (ab_bodies){0};
}
