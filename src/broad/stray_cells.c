#include "broad/stray_cells.h"

#include "base/bits.h"
#include "base/hints.h"
#include "broad/sink.h"

// Choosing a new frame costs each stray about as much as this many misses.
enum { MISSES_A_STRAY = 8 };

AB_INLINE void put(ab_stray_cells *cells, uint32_t index, const abut_bounds *box) {
    uint32_t sides = frame_cells(&cells->frame, box);
    for (int i = 0; i < 4; i++) {
        cells->rows[index / AB_TREE_FAN][i][index % AB_TREE_FAN] = (uint8_t)(sides >> 8 * i);
    }
}

static AB_NOINLINE void start_afresh(ab_stray_cells *cells, const abut_bounds *bounds,
                                     const uint32_t *strays, uint32_t count, abut_bounds frame) {
    for (uint32_t i = 0; i < count; i++) {
        frame = bounds_join(frame, bounds[strays[i]]);
    }
    cells->frame = frame;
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

uint32_t ab_sift_strays(ab_stray_cells *cells, const abut_bounds *bounds, const uint32_t *strays,
                        uint32_t count, const abut_bounds *box, uint32_t *met) {
    if (count == 0) {
        return 0;
    }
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
    // Four rows fill a word, so that there is one branch to mispredict for 64 strays.
    uint32_t held = 0;
    for (uint32_t first = 0; first < count; first += 4 * AB_TREE_FAN) {
        const ab_stray_cells *fixed = cells;
        uint64_t near = 0;
#pragma GCC unroll 4
        for (uint32_t i = 0; i < 4; i++) {
            near |= (uint64_t)sides_met(&cells->frame, fixed->rows[first / AB_TREE_FAN + i], box)
                    << AB_TREE_FAN * i;
        }
        for (; near != 0; near &= near - 1) {
            uint32_t item = met[held] = strays[first + (uint32_t)lowest_bit_64(near)];
            bool meets = really_meet(&bounds[item], box);
            held += meets;
            cells->misses += !meets;
        }
    }
    return held;
}
