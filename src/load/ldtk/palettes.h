// The palettes of an LDtk project: what the values of an IntGrid layer mean, and what tags and
// custom data the tiles of a tileset have. An IntGrid is a layer of named integers, with no images.
//
// Each palette is built on first use, and cached in its definition.
#ifndef ABUT_LOAD_LDTK_PALETTES_H
#define ABUT_LOAD_LDTK_PALETTES_H

#include "load/ldtk/definitions.h"

// Returns the palette of an IntGrid layer. A value's name is its class, and its group's name is a
// property that is "true". Returns null if the palette cannot be allocated.
model_palette *ab_ldtk_intgrid_palette(load_state *load, ldtk_definition *layer);

// Returns the palette of a tileset. Ids are LDtk's tile ids plus 1, since 0 is an empty cell. A
// tile's first tag is its class. Returns null if the palette cannot be allocated.
model_palette *ab_ldtk_tile_palette(load_state *load, ldtk_definition *tileset);

// Whether the tile with this palette id has a tag or custom data.
bool ab_ldtk_describes_tile(const ldtk_definition *tileset, uint32_t id);

#endif
