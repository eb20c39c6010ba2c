// Where the strays are, in cells of a byte as a tree's node holds its children, so that a search
// tests 16 at once. It serves a caller that moves one item after each search, for whom a tree would
// be out of date as soon as it was built.
#ifndef ABUT_BROAD_STRAY_CELLS_H
#define ABUT_BROAD_STRAY_CELLS_H

#include "broad/tree.h"

enum { AB_STRAY_ROWS = 12, AB_RECENT_MOVES = 8 };

typedef struct ab_stray_cells {
    abut_bounds frame; // What the cells divide. Any frame is right, and a close one is quick.
    uint32_t count;    // The strays that have cells. Zero starts afresh.
    uint32_t cursor;   // The last that moved. Games move theirs in the same order every frame.
    uint32_t misses;   // Strays that the cells let through in vain, since the frame was chosen.
    uint64_t moves;    // How often a stray has moved since the last search, and which did.
    uint32_t moved[AB_RECENT_MOVES];
    ab_sides rows[AB_STRAY_ROWS];
} ab_stray_cells;

AB_INLINE void stray_cells_note_move(ab_stray_cells *cells, uint32_t item) {
    cells->moved[cells->moves++ % AB_RECENT_MOVES] = item;
}

// Brings the cells up to date, and lists the strays that meet `box`. Returns how many do. `strays`
// lists at most AB_STRAY_ROWS * AB_TREE_FAN items, and begins as it did in the last call.
uint32_t ab_sift_strays(ab_stray_cells *cells, const abut_bounds *bounds, const uint32_t *strays,
                        uint32_t count, const abut_bounds *box, uint32_t *met);

#endif
