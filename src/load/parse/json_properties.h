// Turning JSON values into flat properties.
#ifndef ABUT_LOAD_PARSE_JSON_PROPERTIES_H
#define ABUT_LOAD_PARSE_JSON_PROPERTIES_H

#include "load/model.h"

#include <jansson.h>

// Appends a JSON value to a buffer of model_property. A nested value gives one property for each
// plain value in it, named like "name.member" or "name.0". JSON's null gives no property.
void ab_add_json_property(load_state *load, load_buffer *properties, const char *name,
                          json_t *value);

// Copies a buffer of model_property into the scratch arena, and frees the buffer.
model_properties ab_finish_properties(load_state *load, load_buffer *properties);

#endif
