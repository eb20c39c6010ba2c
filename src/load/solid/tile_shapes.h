// The markings on a tile's collision shapes. One shape may be a sensor, another a plank and a third
// solid, but a tile of the map has one set of faces. So a tile's shapes are sorted into "face
// groups", and each group after the first goes into a layer that is split off the tile's own.
#ifndef ABUT_LOAD_SOLID_TILE_SHAPES_H
#define ABUT_LOAD_SOLID_TILE_SHAPES_H

#include "load/solid/markings.h"

// What is known of one shape of a tile.
typedef struct shape_markings {
    markings own;
    bool left_out;       // It is a point or a text, or is passable beside shapes that are not.
    uint32_t face_group; // From 0. The shapes of a group have the same faces.
} shape_markings;

// Gives each of the tile's shapes its `markings`, if that has not been done. Returns the number of
// face groups, which is 0 if the tile has no shapes or memory runs out.
uint32_t ab_mark_shapes(load_state *load, const model_tile *tile);

// Adds the markings of one face group to those of the tile, or of an object that shows the tile.
void ab_add_shape_markings(const model_tile *tile, uint32_t face_group, markings *marks);

// Adds the layers for the later face groups to the end of the level. Each has the name and the
// verdict of the layer that it is split off, and holds only the tiles that have such a group.
void ab_split_mixed_tiles(load_state *load, model_level *level);

#endif
