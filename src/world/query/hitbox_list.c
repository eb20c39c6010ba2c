// The hitboxes that an area query finds, sorted and cut to the caller's capacity.
//
// The keys are sorted by merge sort, with a branch-free enumeration sort for short runs.
#include "world/query/hitbox_list.h"

enum { SHORT_KEY_RUN = 24, KEYS_PER_RESULT = sizeof(abut_found) / (2 * sizeof(uint64_t)) };

// All keys differ, so a key's place is the number of keys below it. Counting those takes no branch.
// Four keys are placed at a time.
AB_INLINE void enumeration_sort_keys(const uint64_t *from, uint64_t *to, size_t count) {
    for (size_t first = 0; first < count; first += 4) {
        uint64_t keys[4];
        size_t places[4] = {0};
        for (size_t k = 0; k < 4; k++) {
            keys[k] = from[first + k < count ? first + k : first];
        }
        for (size_t i = 0; i < count; i++) {
            for (size_t k = 0; k < 4; k++) {
                places[k] += from[i] < keys[k];
            }
        }
        for (size_t k = 0; k < 4; k++) {
            to[places[k]] = keys[k];
        }
    }
}

// Both arrays must start with the same keys. `to` ends with them sorted, and `from` is scratch.
static void merge_sort_keys(uint64_t *from, uint64_t *to, size_t count) {
    if (count <= SHORT_KEY_RUN) {
        enumeration_sort_keys(from, to, count);
        return;
    }
    size_t half = count / 2, left = 0, right = half;
    merge_sort_keys(to, from, half);
    merge_sort_keys(to + half, from + half, count - half);
    while (left < half && right < count) {
        bool takes_right = from[right] < from[left];
        *to++ = takes_right ? from[right] : from[left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to, from + (left < half ? left : right), (half - left + count - right) * sizeof *to);
}

void ab_hitbox_list_sort_and_trim(ab_hitbox_list *list) {
    size_t count = list->count, kept = count < list->capacity ? count : list->capacity;
    if (count <= SHORT_KEY_RUN && list->keys == list->stack_keys) {
        enumeration_sort_keys(list->stack_keys, list->stack_keys + AB_STACK_KEYS, count);
        list->keys = list->stack_keys + AB_STACK_KEYS;
    } else if (kept > 0) {
        memcpy(list->keys + count, list->keys, count * sizeof *list->keys);
        merge_sort_keys(list->keys + count, list->keys, count);
    }
    list->dropped += count - kept;
    list->count = kept;
}

void ab_hitbox_list_make_room(ab_hitbox_list *list) {
    if (list->keys == list->stack_keys && list->capacity + AB_LONGEST_BATCH > AB_STACK_KEYS) {
        list->keys = memcpy(list->results, list->stack_keys, list->count * sizeof *list->keys);
        list->room = list->capacity * KEYS_PER_RESULT;
    }
    if (list->count + AB_LONGEST_BATCH > list->room) {
        ab_hitbox_list_sort_and_trim(list);
    }
}
