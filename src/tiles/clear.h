// What the bitsets alone tell of the cells under a small box.
#ifndef ABUT_TILES_CLEAR_H
#define ABUT_TILES_CLEAR_H

#include "base/bits.h"
#include "tiles/map.h"

enum { AB_WINDOW_SIDE = 8, AB_MOST_PATHS = 64 };

// Adding this leaves a number below 2^51 rounded to a whole one, in the low bits of the sum.
#define AB_ROUNDER 0x1.8p52

// True only if nothing solid in the map meets these bounds. False may also mean "not sure".
bool ab_map_is_clear(const abut_map *map, abut_bounds bounds);

// Whether `bounds`, swept by `delta`, stay well away from every piece of a layer's solid tiles.
bool ab_pieces_are_clear(const ab_layer *layer, abut_bounds bounds, abut_vec delta);

// A square of cells of an orthogonal layer, in which all that is solid is full.
typedef struct ab_window {
    const ab_layer *layer;
    abut_cell first;
    uint64_t solid; // A byte a row, so that the bits are in the order of their sources.
} ab_window;

// The first of some cells.
AB_INLINE abut_cell window_cell(const ab_window *window, uint64_t cells) {
    int index = lowest_bit_64(cells);
    return (abut_cell){window->first.x + index % AB_WINDOW_SIDE,
                       window->first.y + index / AB_WINDOW_SIDE};
}

// Returns whether one window holds all that is solid and may meet these bounds. If there is none,
// its `solid` is zero and the rest is not set.
bool ab_map_window(const abut_map *map, abut_bounds bounds, ab_window *window);

// Some moves of one shape.
typedef struct ab_paths {
    size_t count;
    abut_vec from[AB_MOST_PATHS], deltas[AB_MOST_PATHS];
    // Bit i is clear only if path i stays well out of the resting band of all that is solid.
    uint64_t near;
    // For those that are near. If no one window holds those solids, its `solid` is zero.
    ab_window windows[AB_MOST_PATHS];
} ab_paths;

// Fills `near` and `windows`, for a shape with these bounds.
void ab_survey_paths(const abut_map *map, abut_bounds bounds, ab_paths *paths);

#endif
