// Doubts: warnings that the default rule may be wrong about a level, because its file does not
// settle what is solid. Each is one line, which names the layers and the option that settles it.
// What the user has decided, by `solid_layers`, a rule or the judge, is never in doubt.
#ifndef ABUT_LOAD_SOLID_DOUBTS_H
#define ABUT_LOAD_SOLID_DOUBTS_H

#include "level/level.h"
#include "load/model.h"

// `level` must have all its layers and objects built.
void ab_warn_of_doubts(load_state *load, const model_level *model, const abut_level *level);

#endif
