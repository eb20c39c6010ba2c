// Reading the layers of one LDtk level: IntGrid layers, entity layers and tile layers.
#ifndef ABUT_LOAD_LDTK_LAYERS_H
#define ABUT_LOAD_LDTK_LAYERS_H

#include "load/ldtk/reader.h"

// Counts the cells of a level's layers towards the limit, without allocating them.
void ab_ldtk_count_cells(load_state *load, const doc_node *level);

// Adds the layers of an LDtk level to the model, at the position of `room`.
void ab_ldtk_read_layers(ldtk_reader *reader, const doc_node *level, const model_room *room);

#endif
