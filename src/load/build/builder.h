// The state and the helpers that the files of build/ share.
#ifndef ABUT_LOAD_BUILD_BUILDER_H
#define ABUT_LOAD_BUILD_BUILDER_H

#include "level/level.h"
#include "load/model.h"

typedef struct level_builder {
    load_state *load;
    model_level *model;
    abut_level *level;
    abut_level_layer *layers;       // The level's layers, in the same order as the model's.
    abut_object *objects;           // The level's objects, layer by layer.
    load_buffer shapes;             // A working array of abut_shape.
    load_buffer object_tiles;       // An array of ab_object_tile, for the finished level.
    load_buffer seen_ids, used_ids; // The ids in the current layer, as a bitset and as a list.
    uint64_t tile_parts;            // The running total for ABUT_LOAD_MAX_TILE_PARTS.
    abut_error error;               // Receives the errors of calls to the core library.
} level_builder;

// Takes the status of a call to the core library. Unless the status is ABUT_OK, fails the load with
// the message in `builder->error`.
void ab_fail_on_core_error(level_builder *builder, const doc_node *location, abut_status status);

// Copies text into the level's memory. A null pointer becomes an empty string.
const char *ab_copy_text_to_level(load_state *load, const char *text);

// Copies properties into the level's memory, and works out each one's numeric value.
abut_properties ab_copy_properties_to_level(load_state *load, model_properties properties);

#endif
