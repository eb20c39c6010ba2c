// Tile objects: objects that show a tile's image, and take their shapes from that tile.
#ifndef ABUT_LOAD_TILED_TILE_OBJECTS_H
#define ABUT_LOAD_TILED_TILE_OBJECTS_H

#include "load/tiled/global_ids.h"
#include "load/tiled/orientations.h"

// Makes `object` a tile object. Works out where its image is drawn, and gives it the tile's class
// and properties where it has none of its own. `grid` and `palette` are the map's.
void ab_tiled_make_tile_object(load_state *load, const tiled_grid *grid,
                               const model_palette *palette, tiled_tile_ref tile_ref,
                               model_object *object);

#endif
