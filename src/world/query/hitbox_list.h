// The hitboxes that an area query finds, sorted and cut to the caller's capacity.
//
// Each hitbox is held as a 64-bit hitbox_sort_key() until the end, so that its much larger result
// is written only once. A few keys fit on the stack. More go in the caller's buffer, where the
// results later overwrite them.
#ifndef ABUT_WORLD_QUERY_HITBOX_LIST_H
#define ABUT_WORLD_QUERY_HITBOX_LIST_H

#include "broad/tree/box_search.h"
#include "world/bodies/hitbox_ids.h"

#include <abut/world_query.h>
#include <string.h>

enum { AB_STACK_KEYS = 32 + AB_LONGEST_BATCH };

// This struct points into itself, so it must not be copied.
typedef struct ab_hitbox_list {
    uint64_t *keys; // Has space for `room` keys, and for as many again as the sort's scratch.
    size_t count, room;
    abut_found *results;
    size_t capacity, dropped;
    uint64_t stack_keys[2 * AB_STACK_KEYS];
} ab_hitbox_list;

AB_INLINE void hitbox_list_begin(ab_hitbox_list *list, abut_found *results, size_t capacity) {
    list->keys = list->stack_keys;
    list->count = list->dropped = 0;
    list->room = AB_STACK_KEYS;
    list->results = results;
    list->capacity = capacity;
}

// Makes room for a batch, by moving the keys to the caller's buffer or dropping those that cannot
// be among the results.
void ab_hitbox_list_make_room(ab_hitbox_list *list);

// Where the next keys go, with room for AB_LONGEST_BATCH. The caller adds to `count` the number
// that it keeps.
AB_INLINE uint64_t *hitbox_list_room(ab_hitbox_list *list) {
    if (AB_RARELY(list->count + AB_LONGEST_BATCH > list->room)) {
        ab_hitbox_list_make_room(list);
    }
    return list->keys + list->count;
}

// Sorts the keys, and drops those past `capacity`.
void ab_hitbox_list_sort_and_trim(ab_hitbox_list *list);

// Reads a key with memcpy(), because the keys may share their memory with the results. Results must
// be written from the last to the first, each after its key has been read.
AB_INLINE uint64_t sort_key_at(const uint64_t *keys, size_t index) {
    uint64_t key = 0;
    memcpy(&key, &keys[index], sizeof key);
    return key;
}

#endif
