// The first hitboxes that a query finds, in the order in which they are listed.
//
// Each is held as one number that sorts as it does, so that a result is written only once. A few
// are kept on the stack, and more in the caller's buffer, where the results will overwrite them.
#ifndef ABUT_WORLD_QUERY_HITBOX_LIST_H
#define ABUT_WORLD_QUERY_HITBOX_LIST_H

#include "broad/tree/box_search.h"

#include <abut/world_query.h>
#include <string.h>

enum { AB_FEW_KEYS = 32 + AB_LONGEST_BATCH, AB_HITBOX_BITS = 6 };

_Static_assert(ABUT_MAX_HITBOXES <= 1 << AB_HITBOX_BITS &&
                   ABUT_MAX_BODIES <= 1 << (32 - AB_HITBOX_BITS),
               "a slot and a hitbox's index fit in 32 bits");

// It points into itself, so it is never copied.
typedef struct ab_hitbox_list {
    uint64_t *keys; // Followed by as much scratch.
    size_t count, room;
    abut_found *results;
    size_t capacity, dropped;
    uint64_t few[2 * AB_FEW_KEYS];
} ab_hitbox_list;

AB_INLINE uint64_t hitbox_key(abut_body body, uint32_t index) {
    return (body >> 32 << 32) | (uint32_t)body << AB_HITBOX_BITS | index;
}

AB_INLINE uint32_t slot_in_key(uint64_t key) { return (uint32_t)key >> AB_HITBOX_BITS; }
AB_INLINE uint32_t index_in_key(uint64_t key) { return (uint32_t)key % (1U << AB_HITBOX_BITS); }

AB_INLINE void hitbox_list_begin(ab_hitbox_list *list, abut_found *results, size_t capacity) {
    list->keys = list->few;
    list->count = list->dropped = 0;
    list->room = AB_FEW_KEYS;
    list->results = results;
    list->capacity = capacity;
}

void ab_hitbox_list_make_room(ab_hitbox_list *list);

// Where the next keys go, with room for a batch. The caller adds those that it keeps to `count`.
AB_INLINE uint64_t *hitbox_list_room(ab_hitbox_list *list) {
    if (AB_RARELY(list->count + AB_LONGEST_BATCH > list->room)) {
        ab_hitbox_list_make_room(list);
    }
    return list->keys + list->count;
}

// Sorts the keys, and drops those that do not fit.
void ab_hitbox_list_settle(ab_hitbox_list *list);

// Results may be written from the last to the first, each after its key has been read.
AB_INLINE uint64_t key_at(const uint64_t *keys, size_t index) {
    uint64_t key = 0;
    memcpy(&key, &keys[index], sizeof key);
    return key;
}

#endif
