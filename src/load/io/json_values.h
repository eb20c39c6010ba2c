// For the readers of JSON that is not a Tiled map, which read Jansson's values themselves.
#ifndef ABUT_LOAD_IO_JSON_VALUES_H
#define ABUT_LOAD_IO_JSON_VALUES_H

#include "load/model.h"

#include <jansson.h>

// Keeps a value until the load ends, and takes over the caller's reference. Null is out of memory.
json_t *ab_json_hold(load_state *load, json_t *value);

// A node that stands for a JSON object: it has its members as attributes, and no children.
// `name_key` is the member that messages call it by, or null. Null on failure.
doc_node *ab_json_node(load_state *load, const doc_node *parent, const char *kind, json_t *object,
                       const char *name_key);

// A member that must be a list. Null, which Jansson takes as empty, if it is missing or null.
json_t *ab_json_list(load_state *load, const doc_node *node, const char *key);

// Appends to a buffer of model_property: "name", or "name.member" and "name.0" for what nests.
void ab_json_flatten(load_state *load, load_buffer *properties, const char *name, json_t *value);

// Moves such a buffer into the scratch arena, and frees it.
model_properties ab_take_properties(load_state *load, load_buffer *properties);

#endif
