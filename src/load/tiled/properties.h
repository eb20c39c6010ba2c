// The classes and custom properties of Tiled's maps, layers, tiles and objects.
#ifndef ABUT_LOAD_TILED_PROPERTIES_H
#define ABUT_LOAD_TILED_PROPERTIES_H

#include "load/model.h"

// Returns the class of a tile or an object, or null if it has none. Depending on its version, Tiled
// saves the class as "class" or as "type".
const char *ab_tiled_class(const doc_node *node);

// Reads a node's properties as a flat list. A member of a class value is named "outer.inner", and
// an item of a list is named "outer.0". The list is not complete until it has been through
// ab_tiled_add_defaults().
model_properties ab_tiled_read_properties(load_state *load, const doc_node *owner);

// Returns "outer.inner", or null if memory runs out.
const char *ab_tiled_member_name(load_state *load, const char *outer, const char *inner);

// Returns the properties `own`, which belong to the node `owner`, followed by those of `base` that
// they do not override.
model_properties ab_tiled_inherit_properties(load_state *load, const doc_node *owner,
                                             model_properties own, model_properties base);

#endif
