#include "world/bodies.h"

#include "shape/shape.h"

#include <string.h>

// A share of a shape's extent that covers rounding its bounds to floats, and AB_TURN_SLACK.
#define REACH_SLACK 0x1p-18

#define SLOT_BYTES                                                                                 \
    (sizeof(abut_pose) + sizeof(abut_bounds) + sizeof(double) + sizeof(uint64_t) +                 \
     sizeof(ab_footprint) + 2 * sizeof(uint32_t) + sizeof(uint8_t))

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

bool ab_bodies_reserve(ab_bodies *bodies, const abut_allocator *allocator) {
    if (bodies->first_free != 0 || bodies->slot_count < bodies->capacity) {
        return true;
    }
    uint32_t count = bodies->slot_count;
    uint32_t capacity = count + count / 4 + 16;
    char *cursor = ab_allocate(allocator, capacity, SLOT_BYTES);
    if (!cursor) {
        return false;
    }
    ab_bodies old = *bodies;
    bodies->poses = move_column(&cursor, old.poses, sizeof *old.poses, count, capacity);
    bodies->bounds = move_column(&cursor, old.bounds, sizeof *old.bounds, count, capacity);
    bodies->weights = move_column(&cursor, old.weights, sizeof *old.weights, count, capacity);
    bodies->users = move_column(&cursor, old.users, sizeof *old.users, count, capacity);
    bodies->reaches = move_column(&cursor, old.reaches, sizeof *old.reaches, count, capacity);
    bodies->shapes = move_column(&cursor, old.shapes, sizeof *old.shapes, count, capacity);
    bodies->generations =
        move_column(&cursor, old.generations, sizeof *old.generations, count, capacity);
    bodies->flags = move_column(&cursor, old.flags, sizeof *old.flags, count, capacity);
    bodies->capacity = capacity;
    ab_bodies_free(&old, allocator);
    return true;
}

uint32_t ab_bodies_claim(ab_bodies *bodies) {
    uint32_t slot = 0;
    if (bodies->first_free != 0) {
        slot = bodies->first_free - 1;
        bodies->first_free = bodies->shapes[slot];
    } else {
        slot = bodies->slot_count++;
        bodies->generations[slot] = bodies->flags[slot] = 0;
    }
    bodies->generations[slot]++;
    bodies->count++;
    return slot;
}

void ab_bodies_vacate(ab_bodies *bodies, uint32_t slot) {
    bodies->bounds[slot] = bounds_empty();
    bodies->flags[slot] = 0;
    bodies->count--;
    // A slot that has run out of generations is retired, so that old handles stay stale.
    if (++bodies->generations[slot] != 0) {
        bodies->shapes[slot] = bodies->first_free;
        bodies->first_free = slot + 1;
    }
}

void ab_bodies_pose(ab_bodies *bodies, uint32_t slot, const abut_shape *shape, abut_pose pose) {
    abut_pose turned = {.turn = pose.turn, .mirror = pose.mirror};
    abut_bounds reach = ab_shape_bounds(shape, &turned);
    reach = bounds_grown(reach, bounds_magnitude(reach) * REACH_SLACK + FLT_MIN);
    bodies->reaches[slot] = (ab_footprint){(float)reach.min.x, (float)reach.min.y,
                                           (float)reach.max.x, (float)reach.max.y};
    bodies->poses[slot] = pose;
    place_body(bodies, slot, pose.at);
}

void ab_bodies_free(ab_bodies *bodies, const abut_allocator *allocator) {
    ab_release(allocator, bodies->poses, bodies->capacity, SLOT_BYTES);
    *bodies = (ab_bodies){0};
}
