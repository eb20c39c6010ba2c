#include "narrow/obstacles.h"

#include "base/bits.h"

#include <string.h>

void ab_obstacle_set(ab_obstacle *obstacle, const ab_solid *a, const ab_solid *b) {
    obstacle->a = a->convex;
    obstacle->b = b->convex;
    obstacle->source_a = a->source;
    obstacle->source_b = b->source;
    if (b->convex.count <= ABUT_INLINE_VERTICES) {
        memcpy(obstacle->vertices, b->convex.vertices, b->convex.count * sizeof(abut_vec));
    }
}

void ab_obstacles_begin(ab_obstacles *obstacles, const abut_allocator *allocator) {
    obstacles->allocator = allocator;
    obstacles->all = AB_ARRAY_IN(obstacles->buffer);
    obstacles->slots = AB_ARRAY_IN(obstacles->slot_buffer);
    obstacles->slots.count = obstacles->slots.capacity;
    memset(obstacles->slot_buffer, 0, sizeof obstacles->slot_buffer);
}

void ab_obstacles_end(ab_obstacles *obstacles) {
    ab_array_free(obstacles->allocator, &obstacles->all, sizeof(ab_obstacle));
    ab_array_free(obstacles->allocator, &obstacles->slots, sizeof(uint32_t));
}

static bool same_pair(const ab_obstacle *a, const ab_obstacle *b) {
    return a->source_a.piece == b->source_a.piece && !source_before(&a->source_b, &b->source_b) &&
           !source_before(&b->source_b, &a->source_b);
}

static uint32_t *find_slot(const ab_obstacles *obstacles, const ab_obstacle *obstacle) {
    const ab_source *b = &obstacle->source_b;
    uint64_t hash = mix_bits(b->owner ^ (uint64_t)obstacle->source_a.piece << 32);
    hash = mix_bits(mix_bits(hash ^ (uint32_t)b->x ^ (uint64_t)(uint32_t)b->y << 32) ^ b->piece);
    uint32_t *slots = obstacles->slots.items;
    size_t mask = obstacles->slots.count - 1, at = (size_t)hash & mask;
    while (slots[at] && !same_pair(obstacle_at(obstacles, slots[at] - 1), obstacle)) {
        at = (at + 1) & mask;
    }
    return &slots[at];
}

static bool double_slots(ab_obstacles *obstacles) {
    size_t count = 2 * obstacles->slots.count;
    if (!ab_array_reserve(obstacles->allocator, &obstacles->slots, count, sizeof(uint32_t))) {
        return false;
    }
    obstacles->slots.count = count;
    memset(obstacles->slots.items, 0, count * sizeof(uint32_t));
    for (uint32_t i = 0; i < obstacles->all.count; i++) {
        *find_slot(obstacles, obstacle_at(obstacles, i)) = i + 1;
    }
    return true;
}

bool ab_obstacles_add(ab_obstacles *obstacles, const ab_obstacle *obstacle) {
    if (*find_slot(obstacles, obstacle)) {
        return true;
    }
    if (2 * obstacles->all.count >= obstacles->slots.count && !double_slots(obstacles)) {
        return false;
    }
    ab_obstacle *room = ab_array_push(obstacles->allocator, &obstacles->all, sizeof *room);
    if (!room) {
        return false;
    }
    *room = *obstacle;
    *find_slot(obstacles, obstacle) = (uint32_t)obstacles->all.count;
    return true;
}
