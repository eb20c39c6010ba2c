#include "tiles/storage/layer_index.h"

#include <string.h>

typedef struct side_entry {
    double key;
    uint32_t place;
} side_entry;

// Prefix p is the first (p + 1) * words entries, so the last is all that there is room for.
typedef struct ab_sorted_side {
    side_entry *entries;
    uint64_t *sets;                   // A bitset for each prefix.
    double next_keys[INDEX_PREFIXES]; // The key that follows each prefix, or infinity.
} ab_sorted_side;

// Right and bottom are negated, so that a layer passes each test if its key is low enough.
static double side_key(abut_bounds bounds, int side) {
    const double keys[] = {bounds.min.x, bounds.min.y, -bounds.max.x, -bounds.max.y};
    return keys[side];
}

static size_t capacity_of(uint32_t words) { return (size_t)words * LAYERS_A_WORD; }

// One block holds the sides, then their bitsets, then their entries.
static size_t index_bytes(uint32_t words) {
    return INDEX_SIDES * (sizeof(ab_sorted_side) + sizeof(uint64_t[INDEX_PREFIXES]) * words +
                          capacity_of(words) * sizeof(side_entry));
}

static void flip_bit(uint64_t *set, uint32_t place) {
    set[place / LAYERS_A_WORD] ^= (uint64_t)1 << place % LAYERS_A_WORD;
}

static void note_next_key(const ab_layer_index *index, ab_sorted_side *side, size_t prefix) {
    size_t next = (prefix + 1) * index->words;
    side->next_keys[prefix] = next < index->count ? side->entries[next].key : INFINITY;
}

// Works out a side's prefixes afresh from its entries.
static void fill_prefixes(const ab_layer_index *index, ab_sorted_side *side) {
    size_t words = index->words, rank = 0;
    memset(side->sets, 0, words * sizeof *side->sets);
    for (size_t prefix = 0; prefix < INDEX_PREFIXES; prefix++) {
        uint64_t *set = side->sets + prefix * words;
        if (prefix > 0) {
            memcpy(set, set - words, words * sizeof *set);
        }
        for (; rank < (prefix + 1) * words && rank < index->count; rank++) {
            flip_bit(set, side->entries[rank].place);
        }
        note_next_key(index, side, prefix);
    }
}

void ab_index_copy(ab_layer_index *to, const ab_layer_index *from) {
    to->count = from->count;
    for (int i = 0; i < INDEX_SIDES; i++) {
        if (from->count > 0) {
            memcpy(to->sides[i].entries, from->sides[i].entries, from->count * sizeof(side_entry));
        }
        fill_prefixes(to, &to->sides[i]);
    }
}

void ab_index_free(ab_layer_index *index, const abut_allocator *allocator) {
    ab_release(allocator, index->sides, 1, index_bytes(index->words));
    *index = (ab_layer_index){0};
}

bool ab_index_reserve(ab_layer_index *index, const abut_allocator *allocator, size_t count) {
    if (count <= capacity_of(index->words)) {
        return true;
    }
    ab_layer_index larger = {.words = 1};
    while (capacity_of(larger.words) < count) {
        larger.words *= 2;
    }
    larger.sides = ab_allocate(allocator, 1, index_bytes(larger.words));
    if (!larger.sides) {
        return false;
    }
    size_t set_words = (size_t)INDEX_PREFIXES * larger.words;
    uint64_t *sets = (void *)(larger.sides + INDEX_SIDES);
    side_entry *entries = (void *)(sets + INDEX_SIDES * set_words);
    for (size_t i = 0; i < INDEX_SIDES; i++) {
        larger.sides[i].sets = sets + i * set_words;
        larger.sides[i].entries = entries + i * capacity_of(larger.words);
    }
    ab_index_copy(&larger, index);
    ab_index_free(index, allocator);
    *index = larger;
    return true;
}

// How many of the first `count` entries have a key below this one, or with `or_equal` not above it.
static size_t count_below(const side_entry *entries, size_t count, double key, bool or_equal) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (entries[middle].key < key || (or_equal && entries[middle].key == key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Gives the entry at rank `from` another key, and slides it no farther than it must go. At each end
// of a prefix that it passes, it changes sides with one other entry.
static void change_key(const ab_layer_index *index, ab_sorted_side *side, size_t from, double key) {
    side_entry *entries = side->entries, moved = {key, entries[from].place};
    size_t words = index->words, to = from;
    bool rises = key > entries[from].key;
    if (rises) {
        to = count_below(entries, index->count, key, false) - 1;
        memmove(entries + from, entries + from + 1, (to - from) * sizeof *entries);
    } else {
        to = count_below(entries, from, key, true);
        memmove(entries + to + 1, entries + to, (from - to) * sizeof *entries);
    }
    entries[to] = moved;
    size_t first = (rises ? from : to) / words, last = (rises ? to : from) / words;
    for (size_t prefix = first; prefix < last; prefix++) {
        flip_bit(side->sets + prefix * words, moved.place);
        flip_bit(side->sets + prefix * words, entries[(prefix + 1) * words - rises].place);
    }
    for (size_t prefix = first > 0 ? first - 1 : 0; prefix < last; prefix++) {
        note_next_key(index, side, prefix);
    }
}

void ab_index_append(ab_layer_index *index, abut_bounds bounds) {
    uint32_t place = index->count++;
    for (int i = 0; i < INDEX_SIDES; i++) {
        ab_sorted_side *side = &index->sides[i];
        side->entries[place] = (side_entry){INFINITY, place};
        for (size_t prefix = place / index->words; prefix < INDEX_PREFIXES; prefix++) {
            flip_bit(side->sets + prefix * index->words, place);
        }
        change_key(index, side, place, side_key(bounds, i));
    }
}

void ab_index_move(ab_layer_index *index, uint32_t place, abut_bounds from, abut_bounds to) {
    for (int i = 0; i < INDEX_SIDES; i++) {
        if (side_key(from, i) == side_key(to, i)) {
            continue;
        }
        ab_sorted_side *side = &index->sides[i];
        size_t rank = count_below(side->entries, index->count, side_key(from, i), false);
        while (side->entries[rank].place != place) {
            rank++;
        }
        change_key(index, side, rank, side_key(to, i));
    }
}

void ab_index_remove(ab_layer_index *index, uint32_t place) {
    uint32_t before = index->count--;
    for (int i = 0; i < INDEX_SIDES; i++) {
        side_entry *entries = index->sides[i].entries;
        for (size_t rank = 0, kept = 0; rank < before; rank++) {
            side_entry entry = entries[rank];
            entries[kept] = (side_entry){entry.key, entry.place - (entry.place > place)};
            kept += entry.place != place;
        }
        fill_prefixes(index, &index->sides[i]);
    }
}

// One step of a binary search, with no branch to guess wrong.
AB_INLINE size_t step_up_to(const double *keys, size_t prefix, size_t step, double most) {
    return prefix + step * (keys[prefix + step - 1] <= most);
}

// Finds each side's shortest prefix that holds every key low enough to pass. The four searches go
// in step, so the processor works on them together.
void ab_index_search(const ab_layer_index *index, const abut_bounds *box, ab_candidates *found) {
    const ab_sorted_side *sides = index->sides;
    size_t left = 0, top = 0, right = 0, bottom = 0, words = index->words;
    for (size_t step = INDEX_PREFIXES / 2; step > 0; step /= 2) {
        left = step_up_to(sides[0].next_keys, left, step, box->max.x);
        top = step_up_to(sides[1].next_keys, top, step, box->max.y);
        right = step_up_to(sides[2].next_keys, right, step, -box->min.x);
        bottom = step_up_to(sides[3].next_keys, bottom, step, -box->min.y);
    }
    *found = (ab_candidates){{sides[0].sets + left * words, sides[1].sets + top * words,
                              sides[2].sets + right * words, sides[3].sets + bottom * words}};
}
