// Keeps each layer's bounds, and the map's index of those bounds (layer_index.h), up to date.
#ifndef ABUT_TILES_STORAGE_LAYER_BOUNDS_H
#define ABUT_TILES_STORAGE_LAYER_BOUNDS_H

#include "tiles/map.h"

// Makes room for `count` layers in all, in the map's list and in its index. Builds the index once
// `count` is above FEW_LAYERS. Returns false if memory ran out.
bool ab_reserve_layers(abut_map *map, size_t count);

// Adds to the map's index, if it has one, the layers at the end of the list that the index lacks.
void ab_index_new_layers(abut_map *map);

// Computes a layer's `bounds` from its extent and reach. The bounds of a layer that is solid beyond
// an edge are infinite.
abut_bounds ab_layer_bounds(const ab_layer *layer);

// Recomputes the bounds of one of the map's layers, and updates the index. Call this whenever the
// layer's extent or reach may have changed.
void ab_update_layer_bounds(abut_map *map, ab_layer *layer);

#endif
