// The parts of the LDtk reader: rooms (ldtk.c), definitions, layers and tiles.
#ifndef ABUT_LOAD_LDTK_PROJECT_H
#define ABUT_LOAD_LDTK_PROJECT_H

#include "load/io/json_values.h"
#include "load/rooms.h"

// A layer, entity or tileset as the project defines it.
typedef struct ldtk_definition {
    double uid;
    size_t order;
    const doc_node *node;
    model_palette *palette; // Once a layer has asked for it.
    uint32_t *described;    // The ids of the palette's tiles, sorted.
} ldtk_definition;

typedef struct ldtk_definitions {
    ldtk_definition *items; // By uid.
    size_t count;
} ldtk_definitions;

typedef struct ldtk_reader {
    load_state *load;
    model_level *level;
    model_layer **end;
    ldtk_definitions layers, entities, tilesets;
    ldtk_definition unknown; // Stands for any that is missing.
} ldtk_reader;

void ab_ldtk_read_definitions(ldtk_reader *reader, const doc_node *project);

// The one whose uid is a node's member `key`, or else the reader's `unknown`.
ldtk_definition *ab_ldtk_definition(ldtk_reader *reader, ldtk_definitions among,
                                    const doc_node *node, const char *key);

// These are null on failure.
model_palette *ab_ldtk_value_palette(load_state *load, ldtk_definition *layer);
model_palette *ab_ldtk_tile_palette(load_state *load, ldtk_definition *tileset);

bool ab_ldtk_describes(const ldtk_definition *tileset, uint32_t id);

// A level's or an entity's fields, and then its tags as properties that are true.
model_properties ab_ldtk_fields(load_state *load, const doc_node *owner);

// Counts the cells that a level's layers claim, before any is given memory.
void ab_ldtk_count_cells(load_state *load, const doc_node *level);

void ab_ldtk_read_layers(ldtk_reader *reader, const doc_node *level, const model_room *room);

// Adds a copy of `model` to the level. Null on failure.
model_layer *ab_ldtk_add_layer(ldtk_reader *reader, const model_layer *model);

// Gives a layer one chunk of empty cells, and returns those. Null on failure.
uint32_t *ab_ldtk_add_cells(load_state *load, model_layer *layer, abut_cell_range range);

// Adds a layer like `model` with a list of tiles, and more layers for those that do not fit it.
void ab_ldtk_read_tiles(ldtk_reader *reader, model_layer model, json_t *tiles);

// A whole number from `least` to `most`, which Jansson holds as an integer or a real.
static inline bool json_whole(const json_t *value, double least, double most, int32_t *whole) {
    double number = json_number_value(value);
    bool good = json_is_number(value) && number >= least && number <= most;
    *whole = good ? (int32_t)number : 0;
    return good && *whole == number;
}

#endif
