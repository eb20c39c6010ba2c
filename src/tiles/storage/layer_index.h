// A bitmap index that finds which layers of a map may meet a box. The answer is a bitset, so the
// layers come out in the map's own order.
//
// A layer meets a box if the layer's bounds pass four tests, one for each side: the layer's left
// edge is not to the right of the box, and so on. With the layers sorted by one side, the layers
// that pass that side's test are a prefix of the list. The index keeps a bitset for each of 64
// evenly spaced prefixes. So a search is four binary searches and the AND of four bitsets, whatever
// the order in which the layers were added. Rounding up to a stored prefix adds some false
// candidates.
#ifndef ABUT_TILES_STORAGE_LAYER_INDEX_H
#define ABUT_TILES_STORAGE_LAYER_INDEX_H

#include "base/memory.h"
#include "base/vec.h"

enum { LAYER_INDEX_SIDES = 4, LAYER_INDEX_PREFIXES = 64, LAYERS_PER_WORD = 64 };

typedef struct ab_layer_index {
    uint32_t count;
    uint32_t words;               // The length of each bitset. Zero while there is no index.
    struct ab_sorted_side *sides; // An array of LAYER_INDEX_SIDES.
} ab_layer_index;

// The result of a search: one bitset for each side. A layer is a candidate if it is in all four.
typedef struct ab_layer_candidates {
    const uint64_t *sets[LAYER_INDEX_SIDES];
} ab_layer_candidates;

// Makes room for `count` layers in all. Returns false, and changes nothing, if memory ran out.
bool ab_layer_index_reserve(ab_layer_index *index, const abut_allocator *allocator, size_t count);
void ab_layer_index_free(ab_layer_index *index, const abut_allocator *allocator);

// The next four functions cannot fail, but ab_layer_index_reserve() must have made room. `position`
// is a layer's index in the map's list. In a move, `from` must be the bounds that the index holds.
void ab_layer_index_append(ab_layer_index *index, abut_bounds bounds);
void ab_layer_index_move(ab_layer_index *index, uint32_t position, abut_bounds from,
                         abut_bounds to);
void ab_layer_index_remove(ab_layer_index *index, uint32_t position);
void ab_layer_index_copy(ab_layer_index *to, const ab_layer_index *from);

void ab_layer_index_search(const ab_layer_index *index, const abut_bounds *box,
                           ab_layer_candidates *found);

AB_INLINE uint64_t candidates_in_word(const ab_layer_candidates *found, size_t word) {
    return found->sets[0][word] & found->sets[1][word] & found->sets[2][word] &
           found->sets[3][word];
}

#endif
