// The definitions of an LDtk project. A project defines each layer, entity and tileset once, under
// a number called its uid, and levels refer to the definitions by uid.
#ifndef ABUT_LOAD_LDTK_DEFINITIONS_H
#define ABUT_LOAD_LDTK_DEFINITIONS_H

#include "load/model.h"

#include <jansson.h>

typedef struct ldtk_definition {
    double uid;
    size_t order; // The definition's position in the file, which breaks ties when sorting.
    const doc_node *node;
    model_palette *palette;  // Null until a layer needs it. See palettes.h.
    uint32_t *described_ids; // For a tileset: the ids of the palette's tiles, sorted.
} ldtk_definition;

typedef struct ldtk_definitions {
    ldtk_definition *items; // Sorted by uid.
    size_t count;
} ldtk_definitions;

// Reads the list of definitions in the member `key` of `owner`. `kind` names an item in messages.
// The result is empty on failure.
ldtk_definitions ab_ldtk_read_definitions(load_state *load, const doc_node *owner, const char *key,
                                          const char *kind);

// Returns the definition with the given uid, or null if there is none or `uid` is not a number.
ldtk_definition *ab_ldtk_find_definition(ldtk_definitions among, const json_t *uid);

#endif
