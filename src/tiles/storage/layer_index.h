// Which layers of a map may meet a box, as a bitset, so that they come in the map's own order.
//
// A layer meets a box if it passes four tests, one for each side: its left is not right of the
// box, and so on. With the layers sorted by one side, those that pass that test are a prefix of
// the list. The index keeps a bitset of each of 64 evenly spaced prefixes. So a search is four
// binary searches and the AND of four bitsets, in whatever order the layers were added.
#ifndef ABUT_TILES_STORAGE_LAYER_INDEX_H
#define ABUT_TILES_STORAGE_LAYER_INDEX_H

#include "base/memory.h"
#include "base/vec.h"

enum { INDEX_SIDES = 4, INDEX_PREFIXES = 64, LAYERS_A_WORD = 64 };

typedef struct ab_layer_index {
    uint32_t count;
    uint32_t words;               // Of each bitset. Zero while there is no index.
    struct ab_sorted_side *sides; // INDEX_SIDES of them.
} ab_layer_index;

// The bitset that each side of a box selects. A layer is a candidate if it is in all four.
typedef struct ab_candidates {
    const uint64_t *sets[INDEX_SIDES];
} ab_candidates;

// Makes room for `count` layers in all. On failure the index is as it was.
bool ab_index_reserve(ab_layer_index *index, const abut_allocator *allocator, size_t count);
void ab_index_free(ab_layer_index *index, const abut_allocator *allocator);

// These name a layer by its place in the map, and take the bounds that the index has for it. They
// need room that was reserved, and cannot fail.
void ab_index_append(ab_layer_index *index, abut_bounds bounds);
void ab_index_move(ab_layer_index *index, uint32_t place, abut_bounds from, abut_bounds to);
void ab_index_remove(ab_layer_index *index, uint32_t place);
void ab_index_copy(ab_layer_index *to, const ab_layer_index *from);

void ab_index_search(const ab_layer_index *index, const abut_bounds *box, ab_candidates *found);

AB_INLINE uint64_t candidates_in_word(const ab_candidates *found, size_t word) {
    return found->sets[0][word] & found->sets[1][word] & found->sets[2][word] &
           found->sets[3][word];
}

#endif
