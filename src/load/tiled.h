// Reading the tree of a Tiled map into the model.
#ifndef ABUT_LOAD_TILED_H
#define ABUT_LOAD_TILED_H

#include "load/model.h"

void ab_tiled_read_map(load_state *load, const doc_node *map, model_level *level);

// Fills the palette's tiles and its range of ids.
void ab_tiled_read_tilesets(load_state *load, const doc_node *map, abut_vec cell_size,
                            model_palette *palette);

// Decodes the text at the chunk's place into its cells, and raises the palette's highest id.
void ab_tiled_read_cells(load_state *load, model_palette *palette, model_chunk *chunk);

// A bad value is the object's fault, and does not fail the load.
model_object *ab_tiled_read_objects(load_state *load, const doc_node *group, size_t *count);

// Of a tile or an object. Null if it has none.
const char *ab_tiled_class(const doc_node *node);

model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner);

#endif
