// The state that is shared while an LDtk project is read: the project's definitions, and the level
// that layers are added to.
#ifndef ABUT_LOAD_LDTK_READER_H
#define ABUT_LOAD_LDTK_READER_H

#include "load/ldtk/definitions.h"

typedef struct ldtk_reader {
    load_state *load;
    model_level *level;
    model_layer **end; // The last link of the level's list of layers.
    ldtk_definitions layers, entities, tilesets;
    ldtk_definition unknown; // A definition with no node, used in place of any that is missing.
} ldtk_reader;

// Fills the reader's `layers`, `entities` and `tilesets`.
void ab_ldtk_read_project_definitions(ldtk_reader *reader, const doc_node *project);

// Returns the definition whose uid is the member `key` of `node`, or else `reader->unknown`.
ldtk_definition *ab_ldtk_definition_of(ldtk_reader *reader, ldtk_definitions among,
                                       const doc_node *node, const char *key);

// Appends a copy of `model` to the level's layers, and returns the copy. Returns null on failure.
model_layer *ab_ldtk_add_layer(ldtk_reader *reader, const model_layer *model);

// Adds a chunk of empty cells to a layer, and returns the cells. Returns null if `layer` is null or
// memory runs out.
uint32_t *ab_ldtk_add_cells(load_state *load, model_layer *layer, abut_cell_range range);

#endif
