// The weld: vertex snapping that joins outlines which miss each other by a fraction of a pixel.
// Shapes drawn by hand leave tiny ledges that stop a body, and slits that let a ray through. This
// is the entry point of weld/.
//
//   ______  _____          ____________
//         ||         ->          |
//
// No vertex moves farther along either axis than the tolerance, `level->info.weld`. Both functions
// run after outlines are made and before shapes are, and add the number of vertices that they move
// to `level->info.welded`.
#ifndef ABUT_LOAD_WELD_WELD_H
#define ABUT_LOAD_WELD_WELD_H

#include "level/level.h"
#include "load/model.h"

// Welds each tile's outlines to the tile's border, to where other tiles' outlines reach a border,
// and to each other.
void ab_weld_tiles(load_state *load, const model_level *model, abut_level *level);

// Welds the outlines of colliding objects to each other, and to the solids in the level's map.
void ab_weld_objects(load_state *load, const model_level *model, abut_level *level);

#endif
