// Sorts answers with a radix sort on their two bodies, and compares sorted lists by merging them.
#include "answers.h"

#include <math.h>

static uint64_t key_of(const answer *item) { return (uint64_t)item->a << 32 | item->b; }

// One stable counting sort, by body `a` or by body `b`. No body's number is above `highest`.
static void sort_by_body(const answer *from, answer *to, size_t count, size_t highest, bool by_a) {
    size_t *starts = allocate(highest + 2, sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[(size_t)(by_a ? from[i].a : from[i].b) + 1]++;
    }
    for (size_t body = 1; body <= highest; body++) {
        starts[body] += starts[body - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[by_a ? from[i].a : from[i].b]++] = from[i];
    }
    free(starts);
}

// This avoids qsort(), which would take longer than most of what is measured.
void answers_sort(answers *list) {
    size_t highest = 0;
    for (size_t i = 0; i < list->count; i++) {
        answer item = list->items[i];
        if (item.a > item.b) {
            list->items[i] = (answer){item.b, item.a, item.depth};
        }
        highest = list->items[i].b > highest ? list->items[i].b : highest;
    }
    answer *halfway = allocate(list->count, sizeof *halfway);
    sort_by_body(list->items, halfway, list->count, highest, false);
    sort_by_body(halfway, list->items, list->count, highest, true);
    free(halfway);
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
