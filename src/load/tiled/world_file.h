// Reading a Tiled world (a .world file) into the model. A world places several maps side by side,
// and each map becomes a room. The world either lists its maps, or gives regular expressions that
// match the maps' file names and capture their positions.
#ifndef ABUT_LOAD_TILED_WORLD_FILE_H
#define ABUT_LOAD_TILED_WORLD_FILE_H

#include "load/model.h"

void ab_tiled_read_world(load_state *load, const doc_node *world, model_level *level);

#endif
