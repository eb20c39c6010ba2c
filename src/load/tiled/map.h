// Reading a Tiled map's document into the model. This is the entry point of tiled/.
#ifndef ABUT_LOAD_TILED_MAP_H
#define ABUT_LOAD_TILED_MAP_H

#include "load/model.h"

// Reads everything but the cells, which stay encoded. The cells are only counted, so that no memory
// is spent on them until every layer of every room is known to fit the limit.
void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level);

// Decodes the cells of every layer that ab_tiled_read_map() added to the level.
void ab_tiled_decode_cells(load_state *load, model_level *level);

#endif
