#include "world/query/hitbox_list.h"

enum { SHORT_RUN = 24, KEYS_A_RESULT = sizeof(abut_found) / (2 * sizeof(uint64_t)) };

// A key's place is the number of those below it, as all differ. Counting them takes no branch, and
// four keys are placed at a time.
AB_INLINE void sort_by_rank(const uint64_t *from, uint64_t *to, size_t count) {
    for (size_t first = 0; first < count; first += 4) {
        uint64_t keys[4];
        size_t ranks[4] = {0};
        for (size_t k = 0; k < 4; k++) {
            keys[k] = from[first + k < count ? first + k : first];
        }
        for (size_t i = 0; i < count; i++) {
            for (size_t k = 0; k < 4; k++) {
                ranks[k] += from[i] < keys[k];
            }
        }
        for (size_t k = 0; k < 4; k++) {
            to[ranks[k]] = keys[k];
        }
    }
}

// Merge sort. The two arrays start with the same keys, and `to` ends with them in order.
static void sort_keys(uint64_t *from, uint64_t *to, size_t count) {
    if (count <= SHORT_RUN) {
        sort_by_rank(from, to, count);
        return;
    }
    size_t half = count / 2, left = 0, right = half;
    sort_keys(to, from, half);
    sort_keys(to + half, from + half, count - half);
    while (left < half && right < count) {
        bool takes_right = from[right] < from[left];
        *to++ = takes_right ? from[right] : from[left];
        right += takes_right;
        left += !takes_right;
    }
    memcpy(to, from + (left < half ? left : right), (half - left + count - right) * sizeof *to);
}

void ab_hitbox_list_settle(ab_hitbox_list *list) {
    size_t count = list->count, kept = count < list->capacity ? count : list->capacity;
    if (count <= SHORT_RUN && list->keys == list->few) {
        sort_by_rank(list->few, list->few + AB_FEW_KEYS, count);
        list->keys = list->few + AB_FEW_KEYS;
    } else if (kept > 0) {
        memcpy(list->keys + count, list->keys, count * sizeof *list->keys);
        sort_keys(list->keys + count, list->keys, count);
    }
    list->dropped += count - kept;
    list->count = kept;
}

void ab_hitbox_list_make_room(ab_hitbox_list *list) {
    if (list->keys == list->few && list->capacity + AB_LONGEST_BATCH > AB_FEW_KEYS) {
        list->keys = memcpy(list->results, list->few, list->count * sizeof *list->keys);
        list->room = list->capacity * KEYS_A_RESULT;
    }
    if (list->count + AB_LONGEST_BATCH > list->room) {
        ab_hitbox_list_settle(list);
    }
}
