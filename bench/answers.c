#include "answers.h"

#include <math.h>

static uint64_t key_of(const answer *item) { return (uint64_t)item->a << 32 | item->b; }

static int by_pair(const void *left, const void *right) {
    return (key_of(left) > key_of(right)) - (key_of(left) < key_of(right));
}

void answers_sort(answers *list) {
    for (size_t i = 0; i < list->count; i++) {
        answer item = list->items[i];
        if (item.a > item.b) {
            list->items[i] = (answer){item.b, item.a, item.depth};
        }
    }
    if (list->count > 0) {
        qsort(list->items, list->count, sizeof(answer), by_pair);
    }
}

static uint64_t key_at(const answers *list, size_t index) {
    return index < list->count ? key_of(&list->items[index]) : UINT64_MAX;
}

bool answers_agree(const answers *ours, const answers *theirs, double slop, difference *first) {
    for (size_t i = 0, j = 0; i < ours->count || j < theirs->count;) {
        uint64_t our_key = key_at(ours, i), their_key = key_at(theirs, j);
        uint64_t key = our_key < their_key ? our_key : their_key;
        float our_depth = our_key == key ? ours->items[i++].depth : 0;
        float their_depth = their_key == key ? theirs->items[j++].depth : 0;
        if (!(fabsf(our_depth - their_depth) <= slop)) {
            *first = (difference){(uint32_t)(key >> 32), (uint32_t)key, our_depth, their_depth};
            return false;
        }
    }
    return true;
}
