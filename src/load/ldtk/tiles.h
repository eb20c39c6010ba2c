// Fitting an LDtk layer's list of tiles into grid cells.
//
// LDtk's tiles may lie at any pixel and may be stacked, but a cell holds one tile. A tile that may
// collide, and that is off the grid or finds its cell taken, goes to an overflow layer: an extra
// layer whose offset puts the tile exactly where it is drawn. A decorative tile goes to the nearest
// cell, or is dropped if that cell is taken. Auto-layer rules scatter decoration at dozens of
// different offsets, which would each need a layer.
#ifndef ABUT_LOAD_LDTK_TILES_H
#define ABUT_LOAD_LDTK_TILES_H

#include "load/ldtk/reader.h"

#include <jansson.h>

// Adds a copy of the layer `model` that holds `tiles`, followed by any overflow layers.
void ab_ldtk_read_tiles(ldtk_reader *reader, model_layer model, json_t *tiles);

#endif
