#include "broad/tree/dirty_bounds.h"

#include "base/hints.h"

#include <string.h>

// Choosing a new frame costs each stray about as much as this many misses.
enum { MISSES_A_STRAY = 8 };

AB_INLINE void put(ab_stray_cells *cells, uint32_t index, const abut_bounds *box) {
    uint32_t sides = node_cells(&cells->frame, box);
    for (int i = 0; i < 4; i++) {
        cells->rows[index / AB_TREE_FAN][i][index % AB_TREE_FAN] = (uint8_t)(sides >> 8 * i);
    }
}

static AB_NOINLINE void start_afresh(ab_stray_cells *cells, const abut_bounds *bounds,
                                     const uint32_t *strays, uint32_t count, abut_bounds frame) {
    for (uint32_t i = 0; i < count; i++) {
        frame = bounds_join(frame, bounds[strays[i]]);
    }
    cells->frame = node_around(frame);
    cells->count = cells->cursor = cells->misses = 0;
    cells->moves = 0;
    memset(cells->rows, AB_NO_CHILD, sizeof cells->rows);
}

AB_INLINE void follow_move(ab_stray_cells *cells, const abut_bounds *bounds, const uint32_t *strays,
                           uint32_t item) {
    for (uint32_t tries = 0, at = cells->cursor; tries < cells->count; tries++) {
        at = at + 1 < cells->count ? at + 1 : 0;
        if (strays[at] == item) {
            put(cells, cells->cursor = at, &bounds[item]);
            return;
        }
    }
}

void ab_update_stray_cells(ab_stray_cells *cells, const abut_bounds *bounds, const uint32_t *strays,
                           uint32_t count, const abut_bounds *box) {
    if (AB_RARELY(cells->count == 0 || cells->moves > AB_RECENT_MOVES ||
                  cells->misses > MISSES_A_STRAY * count)) {
        start_afresh(cells, bounds, strays, count, *box);
    }
    for (; cells->moves > 0; cells->moves--) {
        follow_move(cells, bounds, strays, cells->moved[cells->moves - 1]);
    }
    for (; cells->count < count; cells->count++) {
        put(cells, cells->count, &bounds[strays[cells->count]]);
    }
}
