// Decoding a Tiled layer's cells. They are CSV text or base64, and base64 data may be compressed
// with zlib, gzip or zstd.
#ifndef ABUT_LOAD_TILED_CELLS_H
#define ABUT_LOAD_TILED_CELLS_H

#include "load/model.h"
#include "load/tiled/orientations.h"

// Decodes the text of the node `chunk->location` into `chunk->cells`. Raises the palette's highest
// id to cover every id found.
void ab_tiled_decode_chunk(load_state *load, const tiled_grid *grid, model_palette *palette,
                           model_chunk *chunk);

#endif
