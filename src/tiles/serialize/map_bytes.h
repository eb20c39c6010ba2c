// A map as bytes: its layers, what their ids stand for, and their cells.
#ifndef ABUT_TILES_SERIALIZE_MAP_BYTES_H
#define ABUT_TILES_SERIALIZE_MAP_BYTES_H

#include "base/bytes/bytes.h"

#include <abut/tiles.h>

// What fills a tile. A run of ids has FILL_AS_BEFORE if only its solidity sets it apart.
enum { FILL_AS_BEFORE, FILL_NOTHING, FILL_CELL, FILL_PIECES };

enum { LEAST_LAYER_BYTES = 140 };

struct ab_layer;

// All of a layer but its number.
void ab_put_layer(ab_writer *out, const struct ab_layer *layer);

// Adds a layer to a map, and returns its number or 0. If the reader fails, the layer is only fit to
// be removed.
abut_layer ab_get_layer(ab_reader *in, abut_map *map);

void ab_put_map(ab_writer *out, const abut_map *map);

// Fills a map that is new. If the reader fails, it is only fit to be destroyed.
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
