// Requantizes only the items that moved or were added, until false hits show that the area needs
// choosing again.
#include "broad/tree/dirty_bounds.h"

#include "base/hints.h"

#include <string.h>

// Choosing a new area costs about as much as this many false hits for each item.
enum { MISSES_PER_DIRTY_ITEM = 8 };

AB_INLINE void quantize_dirty_item(ab_dirty_bounds *cells, uint32_t index, const abut_bounds *box) {
    uint32_t sides = node_cells(&cells->area, box);
    for (int i = 0; i < 4; i++) {
        cells->rows[index / AB_TREE_FAN][i][index % AB_TREE_FAN] = (uint8_t)(sides >> 8 * i);
    }
}

static AB_NOINLINE void choose_dirty_area(ab_dirty_bounds *cells, const abut_bounds *bounds,
                                          const uint32_t *dirty, uint32_t count, abut_bounds area) {
    for (uint32_t i = 0; i < count; i++) {
        area = bounds_join(area, bounds[dirty[i]]);
    }
    cells->area = node_around(area);
    cells->count = cells->cursor = cells->misses = 0;
    cells->moves = 0;
    memset(cells->rows, AB_NO_CHILD, sizeof cells->rows);
}

AB_INLINE void requantize_moved_item(ab_dirty_bounds *cells, const abut_bounds *bounds,
                                     const uint32_t *dirty, uint32_t item) {
    for (uint32_t tries = 0, at = cells->cursor; tries < cells->count; tries++) {
        at = at + 1 < cells->count ? at + 1 : 0;
        if (dirty[at] == item) {
            quantize_dirty_item(cells, cells->cursor = at, &bounds[item]);
            return;
        }
    }
}

void ab_update_dirty_bounds(ab_dirty_bounds *cells, const abut_bounds *bounds,
                            const uint32_t *dirty, uint32_t count, const abut_bounds *box) {
    if (AB_RARELY(cells->count == 0 || cells->moves > AB_RECENT_MOVES ||
                  cells->misses > MISSES_PER_DIRTY_ITEM * count)) {
        choose_dirty_area(cells, bounds, dirty, count, *box);
    }
    for (; cells->moves > 0; cells->moves--) {
        requantize_moved_item(cells, bounds, dirty, cells->moved[cells->moves - 1]);
    }
    for (; cells->count < count; cells->count++) {
        quantize_dirty_item(cells, cells->count, &bounds[dirty[cells->count]]);
    }
}
