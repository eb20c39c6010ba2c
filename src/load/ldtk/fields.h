// Turning LDtk's fields and tags into properties.
#ifndef ABUT_LOAD_LDTK_FIELDS_H
#define ABUT_LOAD_LDTK_FIELDS_H

#include "load/model.h"

// Returns the fields of a level or an entity, followed by its tags as properties that are "true".
model_properties ab_ldtk_read_fields(load_state *load, const doc_node *owner);

#endif
