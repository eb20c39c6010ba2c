// The defaults of Tiled's classes. Tiled saves only the members that differ from their class's
// defaults, and keeps those in its project file. A map does not name its project, so unless the
// user does, the nearest one on disk is taken.
#ifndef ABUT_LOAD_TILED_PROJECT_FILE_H
#define ABUT_LOAD_TILED_PROJECT_FILE_H

#include "load/model.h"

// Reads the project that the user named, if any, so that a wrong path is always reported.
void ab_tiled_read_named_project(load_state *load);

// Returns the properties of the node `owner`, followed by the defaults that they do not override:
// those of the owner's class, which may be null, and those of each class value. `use` is "map",
// "layer", "tile" or "object". As in Tiled, a class applies only to the uses that it lists.
model_properties ab_tiled_add_defaults(load_state *load, const doc_node *owner,
                                       const char *class_name, const char *use,
                                       model_properties properties);

#endif
