// A map as bytes, for snapshots and baked levels: its layers, what their ids stand for, and their
// cells. map_write.c has the `put` functions, and map_read.c has the `get` functions.
#ifndef ABUT_TILES_SERIALIZE_MAP_BYTES_H
#define ABUT_TILES_SERIALIZE_MAP_BYTES_H

#include "base/bytes/bytes.h"

#include <abut/tiles.h>

// The byte that says what shape a run of ids has. TILE_FILL_AS_BEFORE means that the run has the
// same kind as the run before it, and differs only in solidity.
enum { TILE_FILL_AS_BEFORE, TILE_FILL_NOTHING, TILE_FILL_CELL, TILE_FILL_PIECES };

// No layer takes fewer bytes than this, so a reader can refuse a count that its input cannot hold.
enum { LEAST_LAYER_BYTES = 140 };

struct ab_layer;

// Writes everything about a layer except its number.
void ab_put_layer(ab_writer *out, const struct ab_layer *layer);

// Reads a layer and adds it to a map. Returns the layer's number, or 0 if no layer was added. If
// the reader fails later than that, the layer is incomplete and must be removed.
abut_layer ab_get_layer(ab_reader *in, abut_map *map);

void ab_put_map(ab_writer *out, const abut_map *map);

// Reads into a newly created map. If the reader fails, the map is incomplete and must be destroyed.
void ab_get_map(ab_reader *in, abut_map *map);

AB_INLINE void put_cell(ab_writer *out, abut_cell cell) {
    put_i32(out, cell.x);
    put_i32(out, cell.y);
}

AB_INLINE abut_cell get_cell(ab_reader *in) {
    int32_t x = ab_get_i32(in, ABUT_MAX_CELL);
    return (abut_cell){x, ab_get_i32(in, ABUT_MAX_CELL)};
}

#endif
