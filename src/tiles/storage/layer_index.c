// Keeps four sorted arrays of the layers, one for each side of their bounds. When a layer's bounds
// change, its entries move as in an insertion sort, and only the prefixes that they pass are
// edited.
#include "tiles/storage/layer_index.h"

#include <string.h>

typedef struct layer_side_entry {
    double key;
    uint32_t position;
} layer_side_entry;

// The layers, sorted by one side of their bounds. Prefix p is the first `(p + 1) * words` entries,
// so the last prefix covers the index's whole capacity.
typedef struct ab_sorted_side {
    layer_side_entry *entries;
    uint64_t *sets;                         // For each prefix, a bitset of the layers in it.
    double next_keys[LAYER_INDEX_PREFIXES]; // The first key after each prefix, or infinity.
} ab_sorted_side;

// The right and bottom sides are negated, so that on every side a layer passes the test if its key
// is low enough.
static double layer_side_key(abut_bounds bounds, int side) {
    const double keys[] = {bounds.min.x, bounds.min.y, -bounds.max.x, -bounds.max.y};
    return keys[side];
}

static size_t layer_index_capacity(uint32_t words) { return (size_t)words * LAYERS_PER_WORD; }

// The size of the index's one allocation, which holds the sides, then their bitsets, then their
// entries.
static size_t layer_index_bytes(uint32_t words) {
    return LAYER_INDEX_SIDES *
           (sizeof(ab_sorted_side) + sizeof(uint64_t[LAYER_INDEX_PREFIXES]) * words +
            layer_index_capacity(words) * sizeof(layer_side_entry));
}

static void flip_layer_bit(uint64_t *set, uint32_t position) {
    set[position / LAYERS_PER_WORD] ^= (uint64_t)1 << position % LAYERS_PER_WORD;
}

static void update_next_key(const ab_layer_index *index, ab_sorted_side *side, size_t prefix) {
    size_t next = (prefix + 1) * index->words;
    side->next_keys[prefix] = next < index->count ? side->entries[next].key : INFINITY;
}

// Rebuilds a side's bitsets and `next_keys` from its sorted entries.
static void rebuild_prefixes(const ab_layer_index *index, ab_sorted_side *side) {
    size_t words = index->words, rank = 0;
    memset(side->sets, 0, words * sizeof *side->sets);
    for (size_t prefix = 0; prefix < LAYER_INDEX_PREFIXES; prefix++) {
        uint64_t *set = side->sets + prefix * words;
        if (prefix > 0) {
            memcpy(set, set - words, words * sizeof *set);
        }
        for (; rank < (prefix + 1) * words && rank < index->count; rank++) {
            flip_layer_bit(set, side->entries[rank].position);
        }
        update_next_key(index, side, prefix);
    }
}

void ab_layer_index_copy(ab_layer_index *to, const ab_layer_index *from) {
    to->count = from->count;
    for (int i = 0; i < LAYER_INDEX_SIDES; i++) {
        if (from->count > 0) {
            memcpy(to->sides[i].entries, from->sides[i].entries,
                   from->count * sizeof(layer_side_entry));
        }
        rebuild_prefixes(to, &to->sides[i]);
    }
}

void ab_layer_index_free(ab_layer_index *index, const abut_allocator *allocator) {
    ab_release(allocator, index->sides, 1, layer_index_bytes(index->words));
    *index = (ab_layer_index){0};
}

bool ab_layer_index_reserve(ab_layer_index *index, const abut_allocator *allocator, size_t count) {
    if (count <= layer_index_capacity(index->words)) {
        return true;
    }
    ab_layer_index larger = {.words = 1};
    while (layer_index_capacity(larger.words) < count) {
        larger.words *= 2;
    }
    larger.sides = ab_allocate(allocator, 1, layer_index_bytes(larger.words));
    if (!larger.sides) {
        return false;
    }
    size_t set_words = (size_t)LAYER_INDEX_PREFIXES * larger.words;
    uint64_t *sets = (void *)(larger.sides + LAYER_INDEX_SIDES);
    layer_side_entry *entries = (void *)(sets + LAYER_INDEX_SIDES * set_words);
    for (size_t i = 0; i < LAYER_INDEX_SIDES; i++) {
        larger.sides[i].sets = sets + i * set_words;
        larger.sides[i].entries = entries + i * layer_index_capacity(larger.words);
    }
    ab_layer_index_copy(&larger, index);
    ab_layer_index_free(index, allocator);
    *index = larger;
    return true;
}

// How many of the first `count` entries have a key below `key`. With `or_equal`, equal keys count
// too.
static size_t count_keys_below(const layer_side_entry *entries, size_t count, double key,
                               bool or_equal) {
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

// Gives the entry at index `from` a new key, and moves the entry no farther than it must go to keep
// the array sorted. Each time the entry passes the end of a prefix, exactly one other entry crosses
// that end in the opposite direction, so two bits of that prefix flip.
static void change_side_key(const ab_layer_index *index, ab_sorted_side *side, size_t from,
                            double key) {
    layer_side_entry *entries = side->entries, moved = {key, entries[from].position};
    size_t words = index->words, to = from;
    bool rises = key > entries[from].key;
    if (rises) {
        to = count_keys_below(entries, index->count, key, false) - 1;
        memmove(entries + from, entries + from + 1, (to - from) * sizeof *entries);
    } else {
        to = count_keys_below(entries, from, key, true);
        memmove(entries + to + 1, entries + to, (from - to) * sizeof *entries);
    }
    entries[to] = moved;
    size_t first = (rises ? from : to) / words, last = (rises ? to : from) / words;
    for (size_t prefix = first; prefix < last; prefix++) {
        flip_layer_bit(side->sets + prefix * words, moved.position);
        flip_layer_bit(side->sets + prefix * words, entries[(prefix + 1) * words - rises].position);
    }
    for (size_t prefix = first > 0 ? first - 1 : 0; prefix < last; prefix++) {
        update_next_key(index, side, prefix);
    }
}

void ab_layer_index_append(ab_layer_index *index, abut_bounds bounds) {
    uint32_t position = index->count++;
    for (int i = 0; i < LAYER_INDEX_SIDES; i++) {
        ab_sorted_side *side = &index->sides[i];
        side->entries[position] = (layer_side_entry){INFINITY, position};
        for (size_t prefix = position / index->words; prefix < LAYER_INDEX_PREFIXES; prefix++) {
            flip_layer_bit(side->sets + prefix * index->words, position);
        }
        change_side_key(index, side, position, layer_side_key(bounds, i));
    }
}

void ab_layer_index_move(ab_layer_index *index, uint32_t position, abut_bounds from,
                         abut_bounds to) {
    for (int i = 0; i < LAYER_INDEX_SIDES; i++) {
        if (layer_side_key(from, i) == layer_side_key(to, i)) {
            continue;
        }
        ab_sorted_side *side = &index->sides[i];
        size_t rank = count_keys_below(side->entries, index->count, layer_side_key(from, i), false);
        while (side->entries[rank].position != position) {
            rank++;
        }
        change_side_key(index, side, rank, layer_side_key(to, i));
    }
}

void ab_layer_index_remove(ab_layer_index *index, uint32_t position) {
    uint32_t before = index->count--;
    for (int i = 0; i < LAYER_INDEX_SIDES; i++) {
        layer_side_entry *entries = index->sides[i].entries;
        for (size_t rank = 0, kept = 0; rank < before; rank++) {
            layer_side_entry entry = entries[rank];
            entries[kept] =
                (layer_side_entry){entry.key, entry.position - (entry.position > position)};
            kept += entry.position != position;
        }
        rebuild_prefixes(index, &index->sides[i]);
    }
}

// One round of a branchless binary search: advances `prefix` by `stride` if the keys that it would
// skip are at most `most`.
AB_INLINE size_t advance_prefix(const double *keys, size_t prefix, size_t stride, double most) {
    return prefix + stride * (keys[prefix + stride - 1] <= most);
}

// Finds, for each side, the shortest prefix that holds every key low enough to pass. The four
// binary searches are interleaved so that the processor can overlap them.
void ab_layer_index_search(const ab_layer_index *index, const abut_bounds *box,
                           ab_layer_candidates *found) {
    const ab_sorted_side *sides = index->sides;
    size_t left = 0, top = 0, right = 0, bottom = 0, words = index->words;
    for (size_t stride = LAYER_INDEX_PREFIXES / 2; stride > 0; stride /= 2) {
        left = advance_prefix(sides[0].next_keys, left, stride, box->max.x);
        top = advance_prefix(sides[1].next_keys, top, stride, box->max.y);
        right = advance_prefix(sides[2].next_keys, right, stride, -box->min.x);
        bottom = advance_prefix(sides[3].next_keys, bottom, stride, -box->min.y);
    }
    *found = (ab_layer_candidates){{sides[0].sets + left * words, sides[1].sets + top * words,
                                    sides[2].sets + right * words, sides[3].sets + bottom * words}};
}
