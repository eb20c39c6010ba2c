// Reading a Tiled object group, which is either an object layer or the collision shapes of a tile.
#ifndef ABUT_LOAD_TILED_OBJECTS_H
#define ABUT_LOAD_TILED_OBJECTS_H

#include "load/tiled/orientations.h"
#include "load/tiled/tileset.h"

// What an object group inherits from the map or the tile that contains it. For a tile's shapes,
// only `projection` is set.
typedef struct tiled_object_context {
    tiled_projection projection;
    const tiled_grid *grid;
    tiled_tilesets tilesets;
    const model_palette *palette;
    bool hidden;
} tiled_object_context;

// Returns the objects in `group`, which may be null, and counts them in `*count`, which must start
// at 0. A bad value sets the object's `shape_error`, and does not fail the load.
model_object *ab_tiled_read_objects(load_state *load, const doc_node *group,
                                    const tiled_object_context *context, size_t *count);

#endif
