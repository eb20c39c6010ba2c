// The handling of rooms that LDtk projects and Tiled worlds share. A room is one level of a
// project, or one map of a world.
#ifndef ABUT_LOAD_ROOMS_H
#define ABUT_LOAD_ROOMS_H

#include "load/model.h"

// Fails the load if the user named a room and no room was loaded. The message lists the rooms.
void ab_check_room_found(load_state *load, const model_level *level);

// Sets the level's bounds to enclose its loaded rooms.
void ab_set_bounds_from_rooms(model_level *level);

#endif
