// Reading a Tiled map's document into the model. Start here for tiled/, whose parts are:
//
//   map.h, world_file.h              One map, or a world of several
//   cells.h, orientations.h          A layer's cells, and where they lie
//   tileset.h, read_tilesets.h       Tilesets: their types, and reading them
//   global_ids.h, palette.h          From a gid to a tile, and the map's one palette
//   objects.h, object_attributes.h   Object groups, and what one object says
//   templates.h, tile_objects.h      What an object takes from a template or a tile
//   properties.h, project_file.h     Properties, and the defaults of classes
//   external_files.h                 The cache of files that other files name
#ifndef ABUT_LOAD_TILED_MAP_H
#define ABUT_LOAD_TILED_MAP_H

#include "load/model.h"

// Reads everything but the cells, which stay encoded. The cells are only counted, so that no memory
// is spent on them until every layer of every room is known to fit the limit.
void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level);

// Decodes the cells of every layer that ab_tiled_read_map() added to the level.
void ab_tiled_decode_cells(load_state *load, model_level *level);

#endif
