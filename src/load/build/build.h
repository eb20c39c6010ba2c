// Building a level from the model.
#ifndef ABUT_LOAD_BUILD_BUILD_H
#define ABUT_LOAD_BUILD_BUILD_H

#include "level/level.h"
#include "load/model.h"

// Fills all of the level but its memory. Even on failure it is the caller's to free.
void ab_level_build(load_state *load, model_level *model, abut_level *level);

// The rest is for the parts of the builder.

typedef struct level_builder {
    load_state *load;
    model_level *model;
    abut_level *level;
    abut_level_layer *layers; // The level's, in the order of the model's.
    abut_object *objects;
    load_buffer shapes; // Scratch, of abut_shape.
    load_buffer seen_ids, used_ids;
    uint64_t tile_parts;
    abut_error error;
} level_builder;

// Fails the load with the builder's error, unless the status is ABUT_OK.
void ab_pass_on(level_builder *builder, const doc_node *place, abut_status status);

// Copies into the level's memory. Null text becomes empty.
const char *ab_keep_text(load_state *load, const char *text);
abut_properties ab_keep_properties(load_state *load, model_properties properties);

// Every tile layer, with its tiles and cells.
void ab_build_tile_layers(level_builder *builder);

// Every object, and a layer of the map for each layer of them that collides.
void ab_build_objects(level_builder *builder);

#endif
