// Reading an LDtk project into the model. This is the entry point of ldtk/.
//
// A project has one or more worlds, and each world has levels. Each LDtk level becomes a room of
// the loaded level.
#ifndef ABUT_LOAD_LDTK_PROJECT_H
#define ABUT_LOAD_LDTK_PROJECT_H

#include "load/model.h"

void ab_ldtk_read(load_state *load, const doc_node *project, model_level *level);

#endif
