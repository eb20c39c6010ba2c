// Turning LDtk's fields, tags and other JSON values into properties.
#ifndef ABUT_LOAD_LDTK_FIELDS_H
#define ABUT_LOAD_LDTK_FIELDS_H

#include "load/model.h"

#include <jansson.h>

// Returns the fields of a level or an entity, followed by its tags as properties that are "true".
model_properties ab_ldtk_read_fields(load_state *load, const doc_node *owner);

// Appends a JSON value to a buffer of model_property. A nested value gives one property for each
// plain value in it, named like "name.member" or "name.0". JSON's null gives no property.
void ab_ldtk_add_property(load_state *load, load_buffer *properties, const char *name,
                          json_t *value);

// Copies a buffer of model_property into the scratch arena, and frees the buffer.
model_properties ab_ldtk_finish_properties(load_state *load, load_buffer *properties);

#endif
