#include "world/bodies.h"

#include "shape/shape.h"

#include <string.h>

// A share of a shape's extent that covers rounding its bounds to floats, and AB_TURN_SLACK.
#define REACH_SLACK 0x1p-18

#define SLOT_BYTES                                                                                 \
    (sizeof(abut_pose) + sizeof(abut_bounds) + sizeof(abut_vec) + sizeof(double) +                 \
     sizeof(uint64_t) + sizeof(ab_footprint) + sizeof(ab_hitbox) + 3 * sizeof(uint32_t) +          \
     2 * sizeof(uint8_t))

// Copies a column to `*cursor`, and moves that past the column's new capacity.
static void *move_column(char **cursor, const void *column, size_t item_size, uint32_t count,
                         uint32_t capacity) {
    void *moved = *cursor;
    if (count > 0) {
        memcpy(moved, column, count * item_size);
    }
    *cursor += capacity * item_size;
    return moved;
}

bool ab_bodies_grow(ab_bodies *bodies, const abut_allocator *allocator, uint32_t capacity) {
    if (capacity <= bodies->capacity) {
        return true;
    }
    uint32_t count = bodies->slot_count;
    char *cursor = ab_allocate(allocator, capacity, SLOT_BYTES);
    if (!cursor) {
        return false;
    }
    ab_bodies old = *bodies;
#define MOVE(column)                                                                               \
    (bodies->column = move_column(&cursor, old.column, sizeof *old.column, count, capacity))
    MOVE(poses);
    MOVE(bounds);
    MOVE(starts);
    MOVE(weights);
    MOVE(users);
    MOVE(reaches);
    MOVE(hitboxes);
    MOVE(shapes);
    MOVE(generations);
    MOVE(watches);
    MOVE(flags);
    MOVE(traits);
#undef MOVE
    bodies->capacity = capacity;
    ab_release(allocator, old.poses, old.capacity, SLOT_BYTES);
    return true;
}

bool ab_bodies_reserve(ab_bodies *bodies, const abut_allocator *allocator) {
    uint32_t count = bodies->slot_count;
    return bodies->first_free != 0 || count < bodies->capacity ||
           ab_bodies_grow(bodies, allocator, count + count / 8 + 16);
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
        if (eight & traits * 0x0101010101010101U) {
            break;
        }
    }
    while (slot < bodies->slot_count && !(bodies->traits[slot] & traits)) {
        slot++;
    }
    return slot;
}

void ab_bodies_measure(ab_bodies *bodies, uint32_t slot, const ab_shape_store *shapes) {
    abut_pose turned = {.turn = bodies->poses[slot].turn, .mirror = bodies->poses[slot].mirror};
    abut_bounds reach = bounds_empty();
    for (const ab_hitbox *hitbox = &bodies->hitboxes[slot]; hitbox;
         hitbox = next_hitbox(bodies, hitbox)) {
        if (!hitbox->off) {
            abut_bounds own = ab_shape_bounds(stored_shape(shapes, hitbox->shape), &turned);
            reach = bounds_join(reach,
                                bounds_grown(own, bounds_magnitude(own) * REACH_SLACK + FLT_MIN));
        }
    }
    bodies->reaches[slot] = (ab_footprint){(float)reach.min.x, (float)reach.min.y,
                                           (float)reach.max.x, (float)reach.max.y};
    place_body(bodies, slot, bodies->poses[slot].at);
    sweep_bounds(bodies, slot);
}

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator) {
    ab_release(allocator, bodies->poses, bodies->capacity, SLOT_BYTES);
    ab_array_free(allocator, &bodies->extras, sizeof(ab_hitbox));
    *bodies = (ab_bodies){0};
}
