// Merging a map's tilesets into the one palette that all its layers share.
#ifndef ABUT_LOAD_TILED_PALETTE_H
#define ABUT_LOAD_TILED_PALETTE_H

#include "load/tiled/orientations.h"
#include "load/tiled/tileset.h"

// Adds every described tile to the palette under its global id, and sets the palette's id range.
void ab_tiled_fill_palette(load_state *load, tiled_tilesets tilesets, const tiled_grid *grid,
                           model_palette *palette);

#endif
