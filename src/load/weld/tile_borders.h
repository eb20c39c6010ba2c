// Welding tiles' outlines at the tiles' borders, so that neighbouring tiles meet without a ledge or
// a slit. A tile's border is the four sides of its `box`.
#ifndef ABUT_LOAD_WELD_TILE_BORDERS_H
#define ABUT_LOAD_WELD_TILE_BORDERS_H

#include "load/weld/snap_coordinates.h"

// A tile whose vertices are those of the welder from `first` up to, but not including, `end`.
typedef struct welded_tile {
    model_tile *model;
    uint32_t first, end;
} welded_tile;

// On one axis, moves each of the tile's snap coordinates that is within reach of the border onto
// the border, and pins it there.
void ab_snap_to_tile_border(welder *weld, const welded_tile *tile, uint32_t axis);

// Where outlines of any tiles reach a border at nearly the same distance from a corner, moves them
// to exactly the same distance and pins them. For example, the top of a ramp is made to match the
// flat tile that may be put beside it.
void ab_match_tile_borders(welder *weld, const welded_tile *tiles, size_t tile_count);

#endif
