// The bounds of the dirty items, quantized to bytes as a tree node's children are, so that a search
// tests 16 at once. This serves a caller that moves one item after each search, for whom a tree
// would be out of date as soon as it was built.
#ifndef ABUT_BROAD_TREE_DIRTY_BOUNDS_H
#define ABUT_BROAD_TREE_DIRTY_BOUNDS_H

#include "broad/tree/tree.h"

enum { AB_DIRTY_ROWS = 12, AB_RECENT_MOVES = 8 };

typedef struct ab_dirty_bounds {
    // Its bounds are the area that is divided into cells. Any area gives correct answers; a tight
    // one gives fewer false hits.
    ab_node area;
    uint32_t count; // How many dirty items have been quantized. Zero forces a fresh start.
    // The index of the item that moved last. The search for the next one starts here, since games
    // move their bodies in the same order every frame.
    uint32_t cursor;
    uint32_t misses; // False hits since `area` was chosen.
    // How many moves dirty items have made since the last search. `moved` names the items.
    uint64_t moves;
    uint32_t moved[AB_RECENT_MOVES];
    ab_sides rows[AB_DIRTY_ROWS];
} ab_dirty_bounds;

AB_INLINE void dirty_bounds_note_move(ab_dirty_bounds *cells, uint32_t item) {
    cells->moved[cells->moves++ % AB_RECENT_MOVES] = item;
}

// Brings the quantized bounds up to date for a search near `box`. `dirty` lists from 1 to
// AB_DIRTY_ROWS * AB_TREE_FAN items, and may only have grown at its end since the last call.
void ab_update_dirty_bounds(ab_dirty_bounds *cells, const abut_bounds *bounds,
                            const uint32_t *dirty, uint32_t count, const abut_bounds *box);

// Returns a bit for each of the 64 dirty items from `first` on that may overlap the box.
AB_INLINE uint64_t dirty_items_met(const ab_dirty_bounds *cells, uint32_t first,
                                   const abut_bounds *box) {
    const ab_sides *rows = cells->rows + first / AB_TREE_FAN;
    uint64_t met = 0;
    for (uint32_t i = 0; i < 64 / AB_TREE_FAN; i++) {
        met |= (uint64_t)sides_met(&cells->area, rows[i], box) << AB_TREE_FAN * i;
    }
    return met;
}

#endif
