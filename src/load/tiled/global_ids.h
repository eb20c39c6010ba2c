// Finding the tileset and the tile that a gid refers to. tileset.h defines the kinds of id.
#ifndef ABUT_LOAD_TILED_GLOBAL_IDS_H
#define ABUT_LOAD_TILED_GLOBAL_IDS_H

#include "load/tiled/tileset.h"

typedef struct tiled_tile_ref {
    const tiled_tileset *tileset; // Null if no tileset owns the id.
    uint32_t local_id, flags;
    const model_tile *tile; // Null if the tileset does not describe the tile.
} tiled_tile_ref;

// A tileset owns every id below the next tileset's first id, whatever its "tilecount" says.
tiled_tile_ref ab_tiled_resolve_gid(tiled_tilesets tilesets, uint32_t gid);

#endif
