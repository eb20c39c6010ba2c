// What the readers share to put one level together from parts, within the limits.
#ifndef ABUT_LOAD_ROOMS_H
#define ABUT_LOAD_ROOMS_H

#include "load/model.h"

// Counts a layer or chunk against the load's limit on cells. Returns whether the load is still
// good.
bool ab_count_cells(load_state *load, const doc_node *place, int32_t width, int32_t height);

// Links a layer at `*end`, the end of the level's list, and moves that on.
void ab_append_layer(load_state *load, model_level *level, model_layer ***end, model_layer *layer);

// Fails the load if the caller named a room and none is loaded, and lists the rooms.
void ab_check_room_found(load_state *load, const model_level *level);

// Sets the level's bounds to those of its loaded rooms.
void ab_bound_rooms(model_level *level);

// The readers of all but Tiled's maps.
void ab_ldtk_read(load_state *load, const doc_node *project, model_level *level);
void ab_world_read(load_state *load, const doc_node *world, model_level *level);
void ab_csv_read(load_state *load, const doc_node *grid, model_level *level);

#endif
