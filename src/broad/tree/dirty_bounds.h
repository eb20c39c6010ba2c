// Where the strays are, in cells of a byte as a tree's node holds its children, so that a search
// tests 16 at once. It serves a caller that moves one item after each search, for whom a tree would
// be out of date as soon as it was built.
#ifndef ABUT_BROAD_TREE_DIRTY_BOUNDS_H
#define ABUT_BROAD_TREE_DIRTY_BOUNDS_H

#include "broad/tree/tree.h"

enum { AB_STRAY_ROWS = 12, AB_RECENT_MOVES = 8 };

typedef struct ab_stray_cells {
    ab_node frame; // Its bounds are what the cells divide. Any are right, and close ones are quick.
    uint32_t count;  // The strays that have cells. Zero starts afresh.
    uint32_t cursor; // The last that moved. Games move theirs in the same order every frame.
    uint32_t misses; // Strays that the cells let through in vain, since the frame was chosen.
    uint64_t moves;  // How often a stray has moved since the last search, and which did.
    uint32_t moved[AB_RECENT_MOVES];
    ab_sides rows[AB_STRAY_ROWS];
} ab_stray_cells;

AB_INLINE void stray_cells_note_move(ab_stray_cells *cells, uint32_t item) {
    cells->moved[cells->moves++ % AB_RECENT_MOVES] = item;
}

// Brings the cells up to date for a search near `box`. `strays` lists from 1 to AB_STRAY_ROWS *
// AB_TREE_FAN items, and begins as it did in the last call.
void ab_update_stray_cells(ab_stray_cells *cells, const abut_bounds *bounds, const uint32_t *strays,
                           uint32_t count, const abut_bounds *box);

// A bit for each of the 64 strays from `first` that may meet a box.
AB_INLINE uint64_t strays_met(const ab_stray_cells *cells, uint32_t first, const abut_bounds *box) {
    const ab_sides *rows = cells->rows + first / AB_TREE_FAN;
    uint64_t met = 0;
    for (uint32_t i = 0; i < 64 / AB_TREE_FAN; i++) {
        met |= (uint64_t)sides_met(&cells->frame, rows[i], box) << AB_TREE_FAN * i;
    }
    return met;
}

#endif
