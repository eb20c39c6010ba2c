// Reading what one <object> element itself says: its name, class, properties, position, size, form
// and gid.
#ifndef ABUT_LOAD_TILED_OBJECT_ATTRIBUTES_H
#define ABUT_LOAD_TILED_OBJECT_ATTRIBUTES_H

#include "load/tiled/global_ids.h"
#include "load/tiled/tileset.h"

// An object in the coordinates that Tiled saved, before it is projected or given its tile's image.
typedef struct tiled_object {
    model_object model;
    tiled_tile_ref tile_ref; // Its `tileset` is null unless the object is a tile object.
} tiled_object;

// Reads the element `node` into `result`, which must start as a copy of the object's template, or
// as zero. The element's values override the template's, and the position and id never come from
// the template. A bad value sets the object's `shape_error`, and does not fail the load.
void ab_tiled_read_object_attributes(load_state *load, const doc_node *node,
                                     tiled_tilesets tilesets, tiled_object *result);

#endif
